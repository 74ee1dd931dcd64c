import { copyFileSync, existsSync, lstatSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { foldersUp } from '../core/check/name';
import { unlessGitFails, type Git } from './git';
import { gitFolders } from './git-head';
import { commitOf } from './git-history';

const MAX_HOPS = 20;
/** More new files than this are an output that nobody has ignored yet. */
const MAX_UNTRACKED = 2000;
/** File times come from a clock that lags by up to this. */
const CLOCK_TICK_MS = 16;
const DIFF = ['-z', '--name-status', '--diff-filter=DR', '-l5000'];

/** What became of a file or folder that is not in the working tree. */
export interface Fate {
  /** The commit that moved it or, in the end, removed it. Null if that is not committed, or if this branch never had it. */
  commit: string | null;
  movedTo: string | null;
}

/** When the path was known to be there. */
export interface Sighting {
  commit?: string | null;
  time?: number;
}

/** For each file that went, its new name or null. */
type Moves = Map<string, string | null>;

/** Follows git's renames, commit by commit and then into the working tree. */
export function fateOf(git: Git, path: string, seen: Sighting): Fate {
  if (!commitOf(git, 'HEAD')) return { commit: null, movedTo: null };
  const commits: (string | null)[] = [];
  for (let hops = 0, at: string | null = path; at !== null && hops < MAX_HOPS; hops++) {
    if (hops > 0 && existsSync(join(git.root, at))) return { commit: commits[0] ?? null, movedTo: at };
    const { commit, moves } = departureOf(git, at, seen);
    commits.push(commit);
    at = targetOf(moves, at);
  }
  return { commit: commits.at(-1) ?? null, movedTo: null };
}

function departureOf(git: Git, path: string, seen: Sighting): { commit: string | null; moves: Moves } {
  if (git.text('ls-tree', 'HEAD', '--', path) !== '') return { commit: null, moves: uncommittedMoves(git, seen) };
  // The short walk passes over a merged branch on which it both came and went.
  const onAnyBranch = ['--full-history', '--no-merges'];
  const commit = (
    git.text('rev-list', '-1', 'HEAD', '--', path) || git.text('rev-list', '-1', ...onAnyBranch, 'HEAD', '--', path)
  ).trim();
  if (commit) return { commit, moves: movesBetween(git, `${commit}^`, commit) };

  // It was named on another branch. That may have renamed a file which is still here under its old name.
  const other = seen.commit && commitOf(git, seen.commit);
  const fork = other && git.text('merge-base', other, 'HEAD').trim();
  const renamed = fork ? [...movesBetween(git, fork, other)] : [];
  return { commit: null, moves: new Map(renamed.flatMap(([from, to]) => (to ? [[to, from]] : []))) };
}

/** The files that a commit renamed to any of these. */
export function filesRenamedTo(git: Git, commit: string, paths: string[]): string[] {
  // Few commits that add a text also delete one, and comparing contents is what takes time.
  const deleted = git.fields('diff-tree', '-r', '-z', '--name-only', '--no-commit-id', '--diff-filter=D', commit, '--');
  const texts = deleted.filter((path) => /\.(?:mdc?|txt|\w+rules)$/.test(path)).slice(0, 200);
  if (texts.length === 0) return [];
  const moves = movesBetween(git, `${commit}^`, commit, [...texts, ...paths]);
  return texts.filter((path) => paths.includes(moves.get(path) ?? ''));
}

/** A partial clone lacks the contents that git would compare, and then only unchanged files can be followed. */
function movesBetween(git: Git, from: string, to: string, paths: string[] = []): Moves {
  const diff = (likeness: string): Moves =>
    movesIn(git.fields('diff-tree', '-r', likeness, ...DIFF, from, to, '--', ...paths));
  return unlessGitFails(() => diff('-M')) ?? diff('-M100%');
}

/** A folder has moved if most of its files went to one other. */
function targetOf(moves: Moves, path: string): string | null {
  if (moves.has(path)) return moves.get(path)!;
  const inside = [...moves].filter(([from]) => from.startsWith(`${path}/`));
  const targets = inside.flatMap(([from, to]) => {
    const rest = from.slice(path.length);
    return to?.endsWith(rest) ? to.slice(0, -rest.length) : [];
  });
  return [...new Set(targets)].find((one) => targets.filter((each) => each === one).length * 2 > inside.length) ?? null;
}

function movesIn(fields: string[]): Moves {
  const moves: Moves = new Map();
  for (let at = 0; at < fields.length;) {
    const isRename = fields[at++]!.startsWith('R');
    moves.set(fields[at++]!, isRename ? fields[at++]! : null);
  }
  return moves;
}

function uncommittedMoves(git: Git, { time = 0 }: Sighting): Moves {
  const staged = movesIn(git.fields('diff-index', '--cached', '-M', ...DIFF, 'HEAD', '--'));
  // A rename sets the ctime of the file or of its new folder, so one untouched since then stood beside the old file.
  const ctimeOf = (path: string): number => lstatSync(join(git.root, path), { throwIfNoEntry: false })?.ctimeMs ?? 0;
  const isRecent = (from: string, to: string): boolean =>
    foldersUp(to).some((part) => part !== '' && !from.startsWith(`${part}/`) && ctimeOf(part) > time - CLOCK_TICK_MS);
  const untracked = new Set(untrackedFiles(git));
  const moves = [...staged, ...movesToUntracked(git)];
  return new Map(
    moves.map(([from, to]) => [from, staged.get(from) ?? (to && untracked.has(to) && isRecent(from, to) ? to : null)]),
  );
}

function untrackedFiles(git: Git): string[] {
  return git.fields('ls-files', '-z', '--others', '--exclude-standard').filter((path) => !path.endsWith('/'));
}

const UNTRACKED_MOVES = new WeakMap<Git, Moves>();

/** Git sees a rename only to a file that it has been told of, so it is told in a copy of its index. */
function movesToUntracked(git: Git): Moves {
  if (UNTRACKED_MOVES.has(git)) return UNTRACKED_MOVES.get(git)!;
  const untracked = untrackedFiles(git);
  const { own, common } = gitFolders(git.root);
  if (untracked.length === 0 || untracked.length > MAX_UNTRACKED || !existsSync(join(own, 'index'))) return new Map();
  const scratch = mkdtempSync(join(tmpdir(), 'soul-git-'));
  try {
    const env = {
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      GIT_ALTERNATE_OBJECT_DIRECTORIES: join(common, 'objects'),
    };
    mkdirSync(env.GIT_OBJECT_DIRECTORY);
    copyFileSync(join(own, 'index'), env.GIT_INDEX_FILE);
    const settings = ['-c', 'core.splitIndex=false', '-c', `core.hooksPath=${scratch}`];
    const add = ['add', '--intent-to-add', '--pathspec-from-file=-', '--pathspec-file-nul'];
    git.bytes([...settings, ...add], { env, input: untracked.join('\0') });
    // Nobody has said that these two are one file, so they must be nearly the same.
    const fields = git
      .bytes(['diff-index', '-M90%', ...DIFF, 'HEAD', '--'], { env })
      .toString()
      .split('\0');
    UNTRACKED_MOVES.set(git, movesIn(fields.filter(Boolean)));
    return UNTRACKED_MOVES.get(git)!;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
