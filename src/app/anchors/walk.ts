import { readdirSync, type Dirent } from 'node:fs';
import type * as Globby from 'globby';

/** A project can be a whole home folder, so the walk stops opening folders once it has seen this many entries. */
const MAX_ENTRIES = 50_000;
/** Left out even where no .gitignore says so. */
const NEVER_SOURCE = ['**/.git', '**/node_modules', '**/bower_components', '**/.venv', '**/venv', '**/__pycache__'];

/**
 * The project's files that git does not ignore, shallowest first. Links are not followed. `evenIfIgnored` has the globs
 * of files that are wanted all the same.
 */
export function walkProject(root: string, evenIfIgnored: string[] = []): string[] {
  // Few commands walk, and their callers are synchronous.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { globbySync } = require('globby') as typeof Globby;
  const options = { cwd: root, dot: true, followSymbolicLinks: false, suppressErrors: true, ignore: NEVER_SOURCE };
  // globby asks only for the form that gives entries with their types.
  const fs = { readdirSync: boundedListing() } as unknown as NonNullable<Globby.Options['fs']>;
  const files = globbySync('**', { ...options, fs, gitignore: true });
  const wanted = globbySync(evenIfIgnored, { ...options, fs });
  const depthOf = (file: string): number => file.split('/').length;
  return [...new Set([...files, ...wanted])].sort().sort((one, other) => depthOf(one) - depthOf(other));
}

/** Lists each folder once, as globby walks the tree for ignore files and then again for the rest. */
function boundedListing(): (folder: string) => Dirent[] {
  const listed = new Map<string, Dirent[]>();
  let seen = 0;
  return (folder) => {
    if (!listed.has(folder) && seen < MAX_ENTRIES) {
      const entries = readdirSync(folder, { withFileTypes: true });
      listed.set(folder, entries);
      seen += entries.length;
    }
    return listed.get(folder) ?? [];
  };
}

/** Those of the project's paths that git ignores, by the ignore files in it and above it. */
export function ignoredAmong(root: string, paths: string[]): Set<string> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { isGitIgnoredSync } = require('globby') as typeof Globby;
  const isIgnored = isGitIgnoredSync({ cwd: root, suppressErrors: true, ignore: NEVER_SOURCE });
  return new Set(paths.filter((path) => !/^\/|^\w:|(?:^|\/)\.\.(?:\/|$)/.test(path) && isIgnored(path)));
}
