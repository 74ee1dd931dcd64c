import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ignore from 'ignore';
import { foldersUp, joined, parentOf } from '../core/check/name';
import { tryProjectFile } from './project-files';

/** Tells whether the project's .gitignore files cover a path. A folder ends in a slash. The nearest file has the say. */
export function gitignoreOf(root: string): (path: string) => boolean {
  const rules = new Map<string, ignore.Ignore | null>();
  const rulesIn = (folder: string): ignore.Ignore | null => {
    if (!rules.has(folder)) {
      const file = joined(folder, '.gitignore')!;
      const text = existsSync(join(root, file)) ? tryProjectFile(root, file) : null;
      rules.set(folder, text ? ignore({ ignorecase: false, allowRelativePaths: true }).add(text) : null);
    }
    return rules.get(folder) ?? null;
  };
  return (path) => {
    for (const folder of foldersUp(parentOf(path.replace(/\/$/, '')))) {
      const verdict = rulesIn(folder)?.test(path.slice(folder === '' ? 0 : folder.length + 1));
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  };
}

/** Those of the paths that the .gitignore files cover, for where git cannot be asked. */
export function ignoredByFiles(root: string, paths: string[]): Set<string> {
  return new Set(paths.filter(isInside).filter(gitignoreOf(root)));
}

export function isInside(path: string): boolean {
  return !/^\w:/.test(path) && joined('', path) === path.replace(/\/$/, '') && path !== '';
}
