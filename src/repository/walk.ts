import { readdirSync, type Dirent } from 'node:fs';
import { posix } from 'node:path';
import type * as Globby from 'globby';

/** A project can be a whole home folder, so the walk stops opening folders once it has seen this many entries. */
const MAX_ENTRIES = 200_000;
/** Left out even where no .gitignore says so. */
const NEVER_SOURCE = ['**/.git', '**/node_modules', '**/bower_components', '**/.venv', '**/venv', '**/__pycache__'];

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

/** What git does not ignore in a project. `evenIfIgnored` has the globs of files that are wanted all the same. */
export function walkProject(root: string, evenIfIgnored: string[] = []): Tree {
  const { globbySync } = globby();
  const listing = { seen: 0 };
  // globby asks only for the form that gives entries with their types.
  const fs = { readdirSync: boundedListing(listing) } as unknown as NonNullable<Globby.Options['fs']>;
  const options = { cwd: root, dot: true, followSymbolicLinks: false, suppressErrors: true, fs };
  const entries = globbySync('**', {
    ...options,
    ignore: NEVER_SOURCE,
    gitignore: true,
    onlyFiles: false,
    markDirectories: true,
  });
  const folders = ['', ...entries.filter((entry) => entry.endsWith('/')).map((entry) => entry.slice(0, -1))];
  const tracked = new Set(entries.filter((entry) => !entry.endsWith('/')));

  // Such a file counts in a folder that git does not ignore, and not in a copy under a build's output.
  const inFolders = new Set(folders);
  const isWanted = (file: string): boolean =>
    !tracked.has(file) && inFolders.has(posix.dirname(file).replace(/^\.$/, ''));
  const ignored = new Set(globbySync(evenIfIgnored, { ...options, ignore: NEVER_SOURCE }).filter(isWanted));
  const depthOf = (file: string): number => file.split('/').length;
  const files = [...tracked, ...ignored].sort().sort((one, other) => depthOf(one) - depthOf(other));
  return { files, ignored, folders, isCut: listing.seen >= MAX_ENTRIES };
}

/** Few commands walk, so it is loaded when one does. Their callers are synchronous. */
function globby(): typeof Globby {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require('globby') as typeof Globby;
}

/** Lists each folder once, as globby walks the tree for ignore files and then again for the rest. */
function boundedListing(count: { seen: number }): (folder: string) => Dirent[] {
  const listed = new Map<string, Dirent[]>();
  return (folder) => {
    if (!listed.has(folder) && count.seen < MAX_ENTRIES) {
      const entries = readdirSync(folder, { withFileTypes: true });
      listed.set(folder, entries);
      count.seen += entries.length;
    }
    return listed.get(folder) ?? [];
  };
}

/** Those of the project's paths that git ignores, by the ignore files in it and above it. */
export function ignoredAmong(root: string, paths: string[]): Set<string> {
  const isIgnored = globby().isGitIgnoredSync({ cwd: root, suppressErrors: true, ignore: NEVER_SOURCE });
  return new Set(paths.filter((path) => !/^\/|^\w:|(?:^|\/)\.\.(?:\/|$)/.test(path) && isIgnored(path)));
}
