// The folder in which a team keeps its memories, a file each.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, SoulError } from '../core/errors';
import { pathInProject } from './project-files';
import type { Unreadable } from './rule-files';

export const SHARED_FOLDER = '.soul/shared';

export function hasSharedFolder(root: string): boolean {
  return existsSync(join(root, SHARED_FOLDER));
}

/** The memories' files, by their paths in the project. No link is followed, as one could lead to any file at all. */
export function listSharedFiles(root: string): { paths: string[]; unreadable: Unreadable[] } {
  const paths: string[] = [];
  const unreadable: Unreadable[] = [];
  const report = (path: string, cause: string): unknown =>
    unreadable.push({ path, line: 1, message: `${path} ${cause}` });
  if (isLinked(root)) report(SHARED_FOLDER, 'is a link, and is not read.');

  const folders = unreadable.length > 0 ? [] : [SHARED_FOLDER];
  for (const folder of folders) {
    try {
      for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
        const path = `${folder}/${entry.name}`;
        if (entry.name.startsWith('.') || /^readme\.md$/i.test(entry.name)) continue;
        if (entry.isDirectory()) folders.push(path);
        else if (entry.isSymbolicLink()) report(path, 'is a link, and is not read.');
        else if (/\.md$/i.test(entry.name)) paths.push(path);
      }
    } catch (error) {
      if (existsSync(join(root, folder))) report(folder, `cannot be read: ${messageOf(error)}`);
    }
  }
  return { paths: paths.sort(), unreadable };
}

/** Where a shared file is on disk, for a caller that will write it. */
export function sharedFileAt(root: string, path: string): string {
  if (isLinked(root) || !pathInProject(root, join(root, path))?.startsWith(`${SHARED_FOLDER}/`))
    throw new SoulError('refused', `${SHARED_FOLDER} is or holds a link, and Soul writes through none.`);
  return join(root, path);
}

export function removeSharedFile(root: string, path: string): void {
  rmSync(sharedFileAt(root, path), { force: true });
}

function isLinked(root: string): boolean {
  return pathInProject(root, join(root, SHARED_FOLDER)) !== SHARED_FOLDER;
}
