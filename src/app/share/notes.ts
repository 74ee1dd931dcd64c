import type { Unreadable } from '../../repository/rule-files';
import type { FollowedIndex } from '../../store/followed/followed-index';
import type { Compared } from '../follow/notes';

/** A shared file as it was last read. */
export interface SharedEntry {
  path: string;
  stamp: string;
  /** The id that the file gives itself, and the one that it has. They differ in a copy of another file. */
  claims?: string;
  id?: string;
  standsWith?: string[];
  /** In place of the three above. */
  problem?: string;
}

interface Notes extends Compared {
  entries: SharedEntry[];
  /** Links, and folders that cannot be listed. */
  unreadable: Unreadable[];
}

export type Shared = FollowedIndex<Notes>;

const byId = new WeakMap<SharedEntry[], Map<string | undefined, SharedEntry>>();

export function entryOf(shared: Shared, id: string): SharedEntry | undefined {
  const entries = shared.note('entries') ?? [];
  if (!byId.has(entries)) byId.set(entries, new Map(entries.map((entry) => [entry.id, entry])));
  return byId.get(entries)!.get(id);
}

/** A person has kept both, and one of their files says so. */
export function standTogether(shared: Shared, one: string, other: string): boolean {
  const names = (id: string, named: string): boolean => entryOf(shared, id)?.standsWith?.includes(named) ?? false;
  return names(one, other) || names(other, one);
}

export function sharedIds(shared: Shared): string[] {
  return shared.note('entries')?.flatMap(({ id }) => id ?? []) ?? [];
}

export function problemsOf(shared: Shared): Unreadable[] {
  const inFiles = (shared.note('entries') ?? []).flatMap(({ path, problem }) =>
    problem ? { path, line: 1, message: problem } : [],
  );
  return [...(shared.note('unreadable') ?? []), ...inFiles];
}
