import { statSync } from 'node:fs';
import path from 'node:path';
import { isSameFile, lineHashes } from '../../core/anchors/clues';
import type { Source } from '../../core/anchors/source';
import type { AnchorClues } from '../../core/memory';
import { walkProject } from '../../repository/walk';

/** What one search for a missing file may open, and what all the searches of one finder may read together. */
const FILES_PER_SEARCH = 200;
const BYTES_IN_ALL = 8 * 1024 * 1024;

interface Candidate {
  path: string;
  size: number;
  changed: number;
}

/** Finds the files that may be a missing file under a new name. */
export function renameFinder(
  root: string,
  read: (file: string) => Source | null,
): (missing: string, clues: AnchorClues) => string[] {
  let files: string[] | undefined;
  let budget = BYTES_IN_ALL;
  const stats = new Map<string, Candidate>();
  const hashes = new Map<string, ReadonlySet<number>>();
  const suspects = new Map<string, string[]>();

  const describe = (file: string): Candidate => {
    if (!stats.has(file)) stats.set(file, candidate(root, file));
    return stats.get(file) as Candidate;
  };

  const hashesOf = (file: string): ReadonlySet<number> => {
    const { size } = describe(file);
    if (!hashes.has(file) && size <= budget) {
      budget -= size;
      const source = read(file);
      hashes.set(file, source ? lineHashes(source) : new Set());
    }
    return hashes.get(file) ?? new Set();
  };

  /** A move keeps the name, a conversion keeps the stem, and a rename marks the file as recently changed. */
  const suspectsFor = (missing: string): string[] => {
    const { name, ext } = path.posix.parse(missing);
    const related = (files ??= walkProject(root).files).filter((file) => file.endsWith(ext) || stemOf(file) === name);
    const rank = (file: Candidate): number => Number(stemOf(file.path) === name);
    return related
      .map(describe)
      .sort((a, b) => rank(b) - rank(a) || b.changed - a.changed)
      .slice(0, FILES_PER_SEARCH)
      .map((file) => file.path);
  };

  return (missing, clues) => {
    if (!suspects.has(missing)) suspects.set(missing, suspectsFor(missing));
    return (suspects.get(missing) ?? []).filter((file) => isSameFile(clues, hashesOf(file)));
  };
}

function stemOf(file: string): string {
  return path.posix.parse(file).name;
}

function candidate(root: string, file: string): Candidate {
  try {
    const { size, ctimeMs } = statSync(path.join(root, file));
    return { path: file, size, changed: ctimeMs };
  } catch {
    // It went after it was listed; an endless size keeps it from being read.
    return { path: file, size: Infinity, changed: 0 };
  }
}
