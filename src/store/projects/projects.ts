import * as fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname } from 'node:path';
import { claimFile, errorCode, namesIn, randomId, unlessMissing } from '../files';
import {
  checkoutAt,
  divergedClones,
  idFile,
  noteCheckout,
  noteOrigin,
  ownIdOf,
  projectOfOrigin,
  type Checkout,
  type Sides,
} from './checkouts';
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
  /** Its clones no longer have one origin, so it is due to be split. */
  diverged?: Sides | null;
}

/** The files that make a folder without git the top of a project. */
const MANIFEST = new RegExp(
  '^(package\\.json|deno\\.jsonc?|pyproject\\.toml|setup\\.py|Pipfile|Cargo\\.toml|go\\.mod|pom\\.xml|Gemfile|' +
    'composer\\.json|mix\\.exs|pubspec\\.yaml|Package\\.swift|build\\.(gradle|gradle\\.kts|sbt|zig)|deps\\.edn|' +
    '.+\\.(sln|csproj|fsproj|cabal))$',
);

/**
 * The enclosing repository. Without git it is the folder itself if someone opened it, and otherwise the nearest folder
 * that has memories or a manifest.
 */
export function findProject(home: string, folder: string, isOpened = false): Project {
  // The native call also settles letter case, on the file systems that ignore it.
  const start = fs.realpathSync.native(folder);
  const folders = enclosing(start);
  for (const root of folders) {
    const repository = repositoryAt(root);
    if (repository) return repositoryProject(home, root, repository);
  }
  if (!fs.existsSync(nameFile(home, 'folder', start))) ifWritable(() => followMovedFolders(home, folders));
  let root = folders.find((above) => fs.existsSync(nameFile(home, 'folder', above)) || hasManifest(above)) ?? start;
  if (isOpened && root !== start) {
    root = start;
    // Its terminals and agents cannot know that it is open, and would go on to the folder above.
    ifWritable(() => claimFile(nameFile(home, 'folder', start), `${lastSeenAt(home, start, null) ?? randomId()}\n`));
  }
  const ownId = idIn(nameFile(home, 'folder', root));
  const id = ownId ?? lastSeenAt(home, root, null);
  return { id, name: nameOf(home, id, root), root, repository: null, origin: null, isInferred: !ownId };
}

/** Gives the project its id. Processes that race, also in different clones of one remote, agree on it. */
export function claimProject(home: string, project: Project): string {
  const claim = (file: string, id: string): string => (claimFile(file, `${id}\n`) ? id : (idIn(file) ?? id));
  const checkout = checkoutOf(project);
  const { repository, origin, root } = checkout;
  const ofOrigin = origin && !project.id ? projectOfOrigin(home, origin) : null;
  const wanted = ofOrigin ? (ofOrigin.id ?? claim(ofOrigin.file, randomId())) : (project.id ?? randomId());
  const inGit = repository && ifWritable(() => claim(idFile(repository), wanted));
  const id = inGit ?? claim(nameFile(home, 'folder', root), wanted);
  noteCheckout(home, id, root);
  if (project.isInferred) ifWritable(() => noteOrigin(checkout));
  return id;
}

/** All the worktrees of a clone are one checkout. */
export function checkoutOf({ root, repository, origin }: Project): Checkout {
  return { root: repository?.mainRoot ?? root, repository, origin };
}

export function ownerOf(project: Project & { id: string }): Owner {
  return { ...ownerAt(checkoutOf(project), project.id), name: project.name };
}

export function ownerAt({ root, origin }: Checkout, id: string): Owner {
  return { id, name: basename(root) || root, root, rootMark: markOf(root), origin };
}

function repositoryProject(home: string, root: string, repository: Repository): Project {
  const { mainRoot } = repository;
  const origin = originOf(repository);
  const ownId = idIn(idFile(repository));
  // A folder's own memories come before its remote's: `git init` and `git remote add` must not hide them.
  const asFolder = ownId ? null : idIn(nameFile(home, 'folder', mainRoot));
  const ofOrigin = origin ? projectOfOrigin(home, origin, ownId) : null;
  const id = ownId ?? asFolder ?? ofOrigin?.id ?? lastSeenAt(home, mainRoot, origin);
  const project = { id, name: nameOf(home, id, mainRoot), root, repository, origin, isInferred: !ownId && !asFolder };
  if (!id) return project;

  const hasOwnId = Boolean(ownId) || id !== ofOrigin?.id;
  ifWritable(() => {
    if (hasOwnId && fs.existsSync(home)) noteCheckout(home, id, mainRoot);
    if (!hasOwnId || ownId) return;
    claimFile(idFile(repository), `${id}\n`);
    fs.rmSync(nameFile(home, 'folder', mainRoot), { force: true });
  });
  // Until the split, the origins that were noted are the only sign that it is due.
  const diverged = divergedClones(home, id);
  if (diverged) return { ...project, diverged };
  ifWritable(() => {
    if (ofOrigin && !ofOrigin.id) claimFile(ofOrigin.file, `${id}\n`);
    noteWhereabouts(home, id, mainRoot, origin);
    if (hasOwnId) noteOrigin({ root: mainRoot, repository, origin });
  });
  return project;
}

/** Follows a repository that has moved or gained a remote, so that its old path is free for another project. */
function noteWhereabouts(home: string, id: string, root: string, origin: string | null): void {
  const known = readableRegistration(home, id);
  if (!known?.root) return;
  if (known.root === root) {
    if (origin && origin !== known.origin) updateRegistration(home, { ...known, origin });
  } else if (!usesProject(home, checkoutAt(known.root), id)) {
    updateRegistration(home, { ...known, root, rootMark: markOf(root), origin: origin ?? known.origin });
  }
}

/** A folder without git is known by its mark wherever it is moved on one disk, and its old path is then free. */
function followMovedFolders(home: string, folders: string[]): void {
  // Without a time of birth the mark is an inode alone, which an unrelated folder may have been given since.
  const projects = registeredProjects(home).filter(({ rootMark }) => rootMark && !rootMark.endsWith('-0'));
  for (const root of projects.length > 0 ? folders : []) {
    if (fs.existsSync(nameFile(home, 'folder', root))) return;
    const mark = markOf(root);
    const moved = projects.find((project) => project.rootMark === mark && markOf(project.root ?? '') !== mark);
    const oldName = nameFile(home, 'folder', moved?.root ?? '');
    if (!moved || idIn(oldName) !== moved.id) continue;
    claimFile(nameFile(home, 'folder', root), `${moved.id}\n`);
    noteCheckout(home, moved.id, root);
    updateRegistration(home, { ...moved, root });
    return fs.rmSync(oldName, { force: true });
  }
}

function usesProject(home: string, checkout: Checkout, id: string): boolean {
  return (ownIdOf(home, checkout) ?? (checkout.origin && projectOfOrigin(home, checkout.origin).id)) === id;
}

/** A folder whose git directory was deleted or made anew keeps its project, unless the remote says otherwise. */
function lastSeenAt(home: string, root: string, origin: string | null): string | null {
  const seen = registeredProjects(home).find((project) => project.root === root && project.rootMark === markOf(root));
  return seen && (!origin || !seen.origin || seen.origin === origin) ? seen.id : null;
}

function hasManifest(folder: string): boolean {
  try {
    return namesIn(folder).some((name) => MANIFEST.test(name));
  } catch (error) {
    // A folder above may be closed to this user.
    if (errorCode(error)) return false;
    throw error;
  }
}

function markOf(folder: string): string | null {
  const stats = unlessMissing(() => fs.statSync(folder, { bigint: true }));
  return stats && `${stats.ino}-${stats.birthtimeNs}`;
}

function nameOf(home: string, id: string | null, root: string): string {
  return (id && readableRegistration(home, id)?.name) ?? (basename(root) || root);
}

/** The folder and those above it, without the user's home, the temporary folder and the drive's root, which hold unrelated things. */
function enclosing(start: string): string[] {
  const shared = [homedir(), tmpdir()].map((folder) => unlessMissing(() => fs.realpathSync.native(folder)));
  const folders = [start];
  for (let above = dirname(start); above !== dirname(above); above = dirname(above)) {
    if (!shared.includes(above)) folders.push(above);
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
