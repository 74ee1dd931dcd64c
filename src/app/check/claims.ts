import type { Lookup, Resolution } from '../../core/check/name';
import { keyOfName, mentionsIn, type Text } from '../../core/check/names';
import type { Span } from '../../core/markdown/blocks';
import { ruleFileKind } from '../../formats/rules/kind';
import type { MemoryRow } from '../../store/tables/rows';

/** How far above a rule its lead-in or heading may stand. */
const FARTHEST_LEAD = 200;

/** A name in a text, with what tells when that was written. */
export interface Claim extends Lookup {
  /** The memory that makes it, if it was read from the catalog. */
  id: string | null;
  content: string;
  written: InFile | InStore;
}

export interface InFile {
  path: string;
  /** Counted from 1. */
  line: number;
  lineText: string;
  /** Counted from 0. Null when marks or a line break stand inside the name. */
  column: number | null;
}

export interface InStore {
  times: string[];
  commit?: string;
  place?: Resolution;
  /** For a shared memory, whose times are only those of this clone's file. */
  sharedIn?: Pick<InFile, 'path' | 'lineText'>;
}

export function isInFile(written: Claim['written']): written is InFile {
  return 'path' in written;
}

export function claimsOfMemory(row: MemoryRow): Claim[] {
  const { id, content, createdAt, updatedAt, revision, resolved } = row;
  const times = revision > 1 ? [createdAt, updatedAt] : [createdAt];
  const folder = row.anchor?.imported ? folderOf(row.anchor.path) : '';
  return mentionsIn(row).map((name) => ({
    ...name,
    folder,
    id,
    content,
    written: { times, ...resolved?.[keyOfName(name)] },
  }));
}

/** `lines` are those of the memory's file, which ends with its text. */
export function claimsOfShared(row: MemoryRow, path: string, lines: () => string[]): Claim[] {
  return claimsOfMemory(row).map((claim) => {
    const lineText = lines().findLast((line) => line.includes(claim.name)) ?? '';
    return { ...claim, written: { times: [row.createdAt], sharedIn: { path, lineText } } };
  });
}

/** `lines` are those of the rule's file. */
export function claimsOfRule(rule: Text & Span & { id?: string }, path: string, lines: string[]): Claim[] {
  const { id = null, content, heading, line, endLine } = rule;
  const about = { folder: folderOf(path), id, content };
  const at = (name: string, from: number, skipped: number): InFile => {
    let left = skipped;
    for (let number = from; number >= Math.max(1, line - FARTHEST_LEAD); number--) {
      const columns = offsetsOf(name, lines[number - 1] ?? '');
      if (left < columns.length)
        return { path, line: number, lineText: lines[number - 1]!, column: columns.at(-1 - left)! };
      left -= columns.length;
    }
    return { path, line, lineText: lines[line - 1] ?? '', column: null };
  };
  // A rule's text may start with a lead-in from further up, so a name is counted from the end.
  const own = mentionsIn(rule).map((name) => {
    const later = offsetsOf(name.name, content).filter((offset) => offset > name.start).length;
    return { ...name, ...about, written: at(name.name, endLine, later) };
  });
  const above = (heading ? mentionsIn({ ...rule, content: heading }) : []).map((name) => ({
    ...name,
    ...about,
    content: heading!,
    written: at(name.name, line - 1, 0),
  }));
  return [...own, ...above.filter(({ written }) => written.column !== null)];
}

/** A rule file speaks from its own folder, which lies in the one that it governs. Other files speak from the root. */
function folderOf(path: string): string {
  return ruleFileKind(path) || !path.startsWith('.soul/') ? path.slice(0, Math.max(0, path.lastIndexOf('/'))) : '';
}

function offsetsOf(name: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(name); at !== -1; at = text.indexOf(name, at + name.length)) {
    if (!/[\w/]/.test(text.charAt(at - 1)) && !/\w/.test(text.charAt(at + name.length))) offsets.push(at);
  }
  return offsets;
}
