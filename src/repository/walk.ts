import { readdirSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import picomatch from 'picomatch/posix';
import { gitignoreOf } from './git-ignore';

/** A project can be a whole home folder, so the walk stops opening folders once it has seen this many entries. */
const MAX_ENTRIES = 200_000;
/** Left out even where no .gitignore says so. */
const NEVER_SOURCE = new Set(['.git', 'node_modules', 'bower_components', '.venv', 'venv', '__pycache__']);

export interface Tree {
  /** Shallowest first. A link counts as a file, and is not followed. */
  files: string[];
  /** The files among them that git ignores. */
  ignored: Set<string>;
  /** The root is the empty one. */
  folders: string[];
  /** The walk stopped early, so deep files may be missing. */
  isCut: boolean;
}

/**
 * What git does not ignore in a project. `evenIfIgnored` has the globs of files that are wanted all the same, in the
 * folders that it does not ignore. It starts no process, so it also serves where git may not be run.
 */
export function walkProject(root: string, evenIfIgnored: string[] = [], maxEntries = MAX_ENTRIES): Tree {
  const isIgnored = gitignoreOf(root);
  const isWanted = evenIfIgnored.length > 0 ? picomatch(evenIfIgnored, { dot: true }) : (): boolean => false;
  const tree: Tree = { files: [], ignored: new Set(), folders: [''], isCut: false };
  let seen = 0;
  // The loop also visits the folders that are added on the way.
  for (const folder of tree.folders) {
    tree.isCut = seen >= maxEntries;
    if (tree.isCut) break;
    const entries = entriesOf(join(root, folder));
    seen += entries.length;
    for (const entry of entries.filter(({ name }) => !NEVER_SOURCE.has(name))) {
      const path = folder === '' ? entry.name : `${folder}/${entry.name}`;
      if (entry.isDirectory()) {
        if (!isIgnored(`${path}/`)) tree.folders.push(path);
      } else if (!isIgnored(path) || (isWanted(path) && tree.ignored.add(path))) tree.files.push(path);
    }
  }
  const depthOf = (file: string): number => file.split('/').length;
  tree.files.sort().sort((one, other) => depthOf(one) - depthOf(other));
  return tree;
}

/** A folder that cannot be listed is an empty one. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
