// The working tree, and the tree of a commit, as the rules of core/check see them.
import { lstatSync, readdirSync, statSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { baseOf, foldersUp, joined, parentOf, type Hit, type Snapshot } from '../core/check/name';
import { isCode } from '../core/check/symbols';
import type { Git } from './git';
import { tryProjectFile } from './project-files';

/** A larger file is generated, or data. */
const MAX_SEARCHED_BYTES = 1024 * 1024;
const BLOBS_AT_ONCE = 1000;
/** What stays behind in a folder when git has taken its files. */
const LEFTOVERS = ['__pycache__', '.DS_Store', 'node_modules'];

/** The files on disk. It reads each once, so make one for each request. */
export class WorkingTree {
  private readonly texts = new Map<string, string | null>();
  private readonly present = new Map<string, boolean>();

  constructor(private readonly root: string) {}

  /** A view that searches only what `list` gives. With `trustsList`, what is listed exists, as in a sparse checkout. */
  snapshot(list: () => string[], trustsList = false): Snapshot {
    let files: Set<string> | undefined;
    let byName: Map<string, string[]> | undefined;
    const listed = (): Set<string> => (files ??= new Set(list().filter((path) => trustsList || this.has(path))));
    const named = (): Map<string, string[]> => (byName ??= indexByName(listed()));
    // What lies in a submodule that is not checked out cannot be seen.
    const isListed = (path: string): boolean =>
      Boolean(named().get(baseOf(path))?.includes(path)) ||
      foldersUp(parentOf(path)).some((above) => listed().has(above));
    return {
      byName: named,
      has: (path) => this.has(path) || (trustsList && isListed(path)),
      read: (paths) => new Map(paths.flatMap((path) => (this.read(path) === null ? [] : [[path, this.read(path)!]]))),
      linesWith: (words) => this.search([...listed()].filter(isCode), words, !trustsList),
    };
  }

  /** Changes when the file does. */
  stampOf(path: string): string {
    const stats = this.has(path) ? statsOf(join(this.root, path)) : null;
    return `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
  }

  private has(path: string): boolean {
    if (!this.present.has(path)) this.present.set(path, joined('', path) === path && isOnDisk(join(this.root, path)));
    return this.present.get(path)!;
  }

  private read(path: string): string | null {
    if (!this.texts.has(path)) this.texts.set(path, this.has(path) ? tryProjectFile(this.root, path) : null);
    return this.texts.get(path)!;
  }

  private *search(paths: string[], words: Set<string>, keepsTexts: boolean): Iterable<Hit> {
    let pattern = { size: words.size, regex: patternOf(words) };
    for (const path of paths) {
      // A pattern takes long to compile, so it is kept until half of its words have been found.
      if (words.size * 2 < pattern.size) pattern = { size: words.size, regex: patternOf(words) };
      if (!keepsTexts && (statsOf(join(this.root, path))?.size ?? 0) > MAX_SEARCHED_BYTES) continue;
      const text = keepsTexts ? this.read(path) : tryProjectFile(this.root, path);
      for (const hit of hitsIn(text ?? '', pattern.regex)) yield { ...hit, path };
    }
  }
}

/** What git tracks or would track, less what has been deleted. */
export function filesOf(git: Git): string[] {
  const deleted = new Set(git.fields('ls-files', '-z', '--deleted'));
  return git
    .fields('ls-files', '-z', '--cached', '--others', '--exclude-standard')
    .filter((path) => !deleted.has(path));
}

/** The trees of commits. Most blobs are in many of them, and each is read once. */
export class PastTrees {
  private readonly texts = new Map<string, string>();
  private readonly hits = new Map<string, Omit<Hit, 'path'>[]>();
  private readonly pattern: RegExp;

  /** `words` are all that will be searched for. */
  constructor(
    private readonly git: Git,
    words: Set<string>,
  ) {
    this.pattern = patternOf(words);
  }

  /** Says that the working tree holds none of the words, so that the blobs which it has need no search. */
  skipPresentBlobs(): void {
    const changed = new Set(this.git.changedFiles());
    for (const [path, id] of this.blobsOf('HEAD', [])) if (!changed.has(path)) this.hits.set(id, []);
  }

  /** One file as each of these commits has it. Git is asked once for them all. */
  versionsOf(path: string, commits: string[]): (index: number) => Snapshot {
    const input = commits.map((commit) => `${commit}:${path}\n`).join('');
    const rows = this.git.bytes(['cat-file', '--batch-check'], { input }).toString().split('\n');
    return (index) => {
      const id = /^(\w+) blob /.exec(rows[index] ?? '')?.[1];
      return this.view(new Map(id ? [[path, id]] : []));
    };
  }

  /** With `only`, just those files of it. */
  snapshot(commit: string, only?: string[]): Snapshot {
    // A long list of paths would not fit on a command line.
    const blobs = this.blobsOf(commit, only && only.length < 50 ? only : []);
    const wanted = only && new Set(only);
    if (wanted) for (const path of blobs.keys()) if (!wanted.has(path)) blobs.delete(path);
    return this.view(blobs);
  }

  private view(blobs: Map<string, string>): Snapshot {
    const byName = indexByName(blobs.keys());
    return {
      byName: () => byName,
      has: (path) => Boolean(byName.get(baseOf(path))?.includes(path)),
      read: (paths) => {
        const files = paths.filter((path) => blobs.has(path));
        const unread = files.map((path) => blobs.get(path)!).filter((id) => !this.texts.has(id));
        for (const [id, bytes] of this.git.blobs(unread)) this.texts.set(id, new TextDecoder().decode(bytes));
        return new Map(files.map((path) => [path, this.texts.get(blobs.get(path)!) ?? '']));
      },
      linesWith: () => this.search([...blobs].filter(([path]) => isCode(path))),
    };
  }

  private blobsOf(commit: string, paths: string[]): Map<string, string> {
    const blobs = new Map<string, string>();
    for (const row of this.git
      .bytes(['ls-tree', '-r', '-z', commit, '--', ...paths])
      .toString()
      .split('\0')) {
      const tab = row.indexOf('\t');
      if (tab !== -1) blobs.set(row.slice(tab + 1), row.slice(row.lastIndexOf(' ', tab) + 1, tab));
    }
    return blobs;
  }

  private *search(files: [path: string, id: string][]): Iterable<Hit> {
    const unread = [...new Set(files.map(([, id]) => id))].filter((id) => !this.hits.has(id));
    for (let at = 0; at < unread.length; at += BLOBS_AT_ONCE) {
      for (const [id, bytes] of this.git.blobs(unread.slice(at, at + BLOBS_AT_ONCE))) {
        const isSearched = bytes.length <= MAX_SEARCHED_BYTES && !bytes.includes(0);
        this.hits.set(id, isSearched ? [...hitsIn(bytes.toString('latin1'), this.pattern)] : []);
      }
    }
    for (const [path, id] of files) for (const hit of this.hits.get(id) ?? []) yield { ...hit, path };
  }
}

/** The words are identifiers, so they need no escape. */
function patternOf(words: Set<string>): RegExp {
  return new RegExp(words.size === 0 ? '(?!)' : `\\b(?:${[...words].join('|')})\\b`, 'g');
}

function* hitsIn(text: string, pattern: RegExp): Iterable<Omit<Hit, 'path'>> {
  for (const { 0: word, index } of text.matchAll(pattern)) {
    const [before, after] = [text.slice(Math.max(0, index - 400), index), text.slice(index, index + 400)];
    yield { word, line: before.slice(before.lastIndexOf('\n') + 1) + after.split('\n', 1)[0] };
  }
}

function indexByName(files: Iterable<string>): Map<string, string[]> {
  const seen = new Set(['']);
  const byName = new Map<string, string[]>();
  for (const file of files) {
    for (let path = file; !seen.has(path); path = parentOf(path)) {
      seen.add(path);
      if (!byName.get(baseOf(path))?.push(path)) byName.set(baseOf(path), [path]);
    }
  }
  return byName;
}

/** What cannot be looked at is not known to be gone. */
function isOnDisk(file: string): boolean {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return stats?.isDirectory() ? readdirSync(file).some((name) => !LEFTOVERS.includes(name)) : stats !== undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EACCES';
  }
}

function statsOf(file: string): Stats | null {
  try {
    return statSync(file);
  } catch {
    return null;
  }
}
