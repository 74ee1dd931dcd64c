import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { digestOf } from '../../core/capture/digest';
import { SoulError } from '../../core/errors';
import { withDefaults } from '../../core/memory';
import type { SharedFile } from '../../formats/shared/fields';
import { idInName, readSharedFile } from '../../formats/shared/file';
import { readProjectFile } from '../../repository/project-files';
import { listSharedFiles } from '../../repository/shared-files';
import { isSameStamp, stampOf } from '../../repository/stamps';
import { memoryRow } from '../../store/tables/memories';
import type { MemoryRow } from '../../store/tables/rows';
import type { News } from '../follow/read-files';
import type { Shared, SharedEntry } from './notes';

/** A revision comes from a hash, and the editor shows it as a file's size. */
const REVISIONS = 999_983;

/** Brings the index up to date with the folder. Null when no file had to be read. */
export function readChangedFiles(shared: Shared, root: string, project: string): News | null {
  const now = Date.now();
  const { paths, unreadable } = listSharedFiles(root);
  const known = shared.note('entries') ?? [];
  const stamps = paths.map((path) => stampOf(root, path, now));
  const isAsItWas = (entry: SharedEntry | undefined, i: number): boolean =>
    entry !== undefined && entry.path === paths[i] && isSameStamp(entry.stamp, stamps[i]!);
  if (!isDeepStrictEqual(unreadable, shared.note('unreadable') ?? [])) shared.setNote('unreadable', unreadable);
  if (known.length === paths.length && known.every(isAsItWas)) return null;

  const before = new Map(known.map((entry) => [entry.path, entry]));
  const parsed = new Map<string, SharedFile>();
  const entries = withIds(
    paths.map((path, i) => {
      const old = before.get(path);
      return old && isAsItWas(old, i) ? { ...old } : readEntry(root, path, stamps[i]!, parsed);
    }),
  );

  const rows = entries.flatMap(({ path, id }) => {
    const formerId = before.get(path)?.id;
    if (!id || (id === formerId && !parsed.has(path))) return [];
    const changedAt = statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? now;
    const file = parsed.get(path);
    return file ? rowOf(file, id, project, changedAt) : { ...memoryRow(shared.db, formerId!)!, id };
  });
  const added = rows.filter(({ id, revision }) => memoryRow(shared.db, id)?.revision !== revision);
  const staying = new Set(entries.map(({ id }) => id));
  const leaving = [...known.flatMap(({ id }) => (id && !staying.has(id) ? id : [])), ...added.map(({ id }) => id)];
  const uncovered = leaving.flatMap((id) => memoryRow(shared.db, id) ?? []).flatMap((row) => shared.remove(row));
  for (const row of added) {
    // It may have been compared as a stored memory, before it was shared.
    shared.unpair(row.id);
    shared.putMemory(row);
  }
  shared.setNote('entries', entries);
  // A stored memory with the id of a file that has gone shows again.
  return { added, uncovered: [...uncovered, ...leaving] };
}

function readEntry(root: string, path: string, stamp: string, parsed: Map<string, SharedFile>): SharedEntry {
  try {
    const file = readSharedFile(readProjectFile(root, path));
    parsed.set(path, file);
    const { id = idInName(path), standsWith } = file;
    return { path, stamp, ...(id && { claims: id }), ...(standsWith.length > 0 && { standsWith }) };
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    return { path, stamp, problem: error.message };
  }
}

/** A file that names no id, or the id of another file, gets one from its path, which is the same in every clone. */
function withIds(entries: SharedEntry[]): SharedEntry[] {
  const taken = new Set<string>();
  const isNamedForIt = ({ path, claims }: SharedEntry): number => Number(idInName(path) === claims);
  for (const entry of entries.filter(({ problem }) => !problem).sort((a, b) => isNamedForIt(b) - isNamedForIt(a))) {
    entry.id = entry.claims && !taken.has(entry.claims) ? entry.claims : digestOf(entry.path.normalize()).slice(0, 12);
    taken.add(entry.id);
  }
  return entries;
}

function rowOf(
  { id: claimed, standsWith, ...fields }: SharedFile,
  id: string,
  project: string,
  changedAt: number,
): MemoryRow {
  const createdAt = new Date(changedAt).toISOString();
  // It changes with what the file says, and is the same in every clone.
  const revision = 1 + (parseInt(digestOf(JSON.stringify(fields)).slice(0, 8), 16) % REVISIONS);
  return { ...withDefaults({ ...fields, id, project, revision, createdAt, updatedAt: createdAt }), direct: true };
}
