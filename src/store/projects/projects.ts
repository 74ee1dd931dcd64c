import * as fs from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { claimFile, errorCode, randomId, replaceFile, unlessMissing } from '../files';
import { originOf, repositoryAt, type Repository } from './git';
import type { Owner } from './location';
import { idIn, nameFile, registeredProjects, readableRegistration, updateRegistration } from './registry';

/** The project that a folder belongs to. */
export interface Project {
  /** Null until its first write. */
  id: string | null;
  name: string;
  /** The top of this checkout, which anchors are relative to. */
  root: string;
  repository: Repository | null;
  origin: string | null;
  /** It was found by its remote or its path, which may change, and has no id of its own on disk yet. */
  isInferred?: boolean;
}

const idFile = ({ gitDir }: Repository): string => join(gitDir, 'soul-project');

/** The enclosing repository; failing that, the nearest registered folder above; failing that, the folder itself. */
export function findProject(home: string, folder: string): Project {
  // The native call also settles letter case, on the file systems that ignore it.
  const start = fs.realpathSync.native(folder);
  const folders = enclosing(start);
  for (const root of folders) {
    const repository = repositoryAt(root);
    if (repository) return repositoryProject(home, root, repository);
  }
  const root = folders.find((above) => fs.existsSync(nameFile(home, 'folder', above))) ?? start;
  const ownId = idIn(nameFile(home, 'folder', root));
  const id = ownId ?? lastSeenAt(home, root, null);
  return { id, name: nameOf(home, id, root), root, repository: null, origin: null, isInferred: !ownId };
}

/** Gives the project its id. Processes that race, also in different clones of one remote, agree on it. */
export function claimProject(home: string, project: Project): string {
  const claim = (file: string, id: string): string => (claimFile(file, `${id}\n`) ? id : (idIn(file) ?? id));
  const { repository, origin, root } = project;
  let id = project.id ?? randomId();
  if (origin && !project.id) id = claim(nameFile(home, 'origin', origin), id);
  const inGit = repository && ifWritable(() => claim(idFile(repository), id));
  return inGit ?? claim(nameFile(home, 'folder', repository?.mainRoot ?? root), id);
}

export function ownerOf({ id, name, root, repository, origin }: Project & { id: string }): Owner {
  const mainRoot = repository?.mainRoot ?? root;
  return { id, name, root: mainRoot, rootMark: markOf(mainRoot), origin };
}

/** From now on the folder belongs to that project. The memories of the project it had stay where they are. */
export function linkFolder(home: string, { repository, root }: Project, id: string): void {
  replaceFile(repository ? idFile(repository) : nameFile(home, 'folder', root), `${id}\n`);
}

function repositoryProject(home: string, root: string, repository: Repository): Project {
  const { mainRoot } = repository;
  const origin = originOf(repository);
  const ownId = idIn(idFile(repository));
  // A folder's own memories come before its remote's: `git init` and `git remote add` must not hide them.
  const asFolder = ownId ? null : idIn(nameFile(home, 'folder', mainRoot));
  const byOrigin = origin ? idIn(nameFile(home, 'origin', origin)) : null;
  const id = ownId ?? asFolder ?? byOrigin ?? lastSeenAt(home, mainRoot, origin);
  if (id) {
    ifWritable(() => {
      if (!ownId && id !== byOrigin) {
        claimFile(idFile(repository), `${id}\n`);
        fs.rmSync(nameFile(home, 'folder', mainRoot), { force: true });
      }
      if (origin && !byOrigin) claimFile(nameFile(home, 'origin', origin), `${id}\n`);
      noteWhereabouts(home, id, mainRoot, origin);
    });
  }
  return { id, name: nameOf(home, id, mainRoot), root, repository, origin, isInferred: !ownId && !asFolder };
}

/** Follows a repository that has moved or gained a remote, so that its old path is free for another project. */
function noteWhereabouts(home: string, id: string, root: string, origin: string | null): void {
  const known = readableRegistration(home, id);
  if (!known?.root) return;
  if (known.root === root) {
    if (origin && origin !== known.origin) updateRegistration(home, { ...known, origin });
  } else if (!holdsProject(home, known.root, id)) {
    updateRegistration(home, { ...known, root, rootMark: markOf(root), origin: origin ?? known.origin });
  }
}

function holdsProject(home: string, root: string, id: string): boolean {
  if (!fs.existsSync(root)) return false;
  const repository = repositoryAt(root);
  const origin = repository && originOf(repository);
  const own = idIn(repository ? idFile(repository) : nameFile(home, 'folder', root));
  return (own ?? (origin && idIn(nameFile(home, 'origin', origin)))) === id;
}

/** A folder whose git directory was deleted or made anew keeps its project, unless the remote says otherwise. */
function lastSeenAt(home: string, root: string, origin: string | null): string | null {
  const seen = registeredProjects(home).find((project) => project.root === root && project.rootMark === markOf(root));
  return seen && (!origin || !seen.origin || seen.origin === origin) ? seen.id : null;
}

function markOf(folder: string): string | null {
  const stats = unlessMissing(() => fs.statSync(folder, { bigint: true }));
  return stats && `${stats.ino}-${stats.birthtimeNs}`;
}

function nameOf(home: string, id: string | null, root: string): string {
  return (id && readableRegistration(home, id)?.name) ?? (basename(root) || root);
}

/** The folder and those above it, without the user's home and the drive's root, which enclose everything. */
function enclosing(start: string): string[] {
  const userHome = unlessMissing(() => fs.realpathSync.native(homedir()));
  const folders = [start];
  for (let above = dirname(start); above !== dirname(above); above = dirname(above)) {
    if (above !== userHome) folders.push(above);
  }
  return folders;
}

/** Null on a disk that is read-only, full or without hard links. The project is still found by its remote or path. */
function ifWritable<Result>(write: () => Result): Result | null {
  try {
    return write();
  } catch (error) {
    if (['EACCES', 'EPERM', 'EROFS', 'ENOSPC', 'ENOTSUP', 'ENOSYS', 'EISDIR'].includes(errorCode(error) ?? ''))
      return null;
    throw error;
  }
}
