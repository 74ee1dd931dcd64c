// sql.js hands a blob over a byte at a time, so a common term's list costs more to fetch than to score, and bulk work
// would fetch it again for every fact. The long lists are kept here, in step with the index.
import type { MemoryType } from '../../core/memory';
import type { Database } from '../database';
import type { MemoryRow } from '../tables/rows';

/** The part of the index to look in. A missing field means any. */
export interface Shelf {
  types?: readonly MemoryType[];
  domain?: string;
}

const LONG = 500;
/** 16 MB of entries. Each domain and choice of types has its own lists, so they need a limit. */
const MAX_ENTRIES = 2 ** 22;

interface List {
  shelf: Shelf;
  /** Has room to grow past `length`. */
  entries: Uint32Array;
  length: number;
}

const byDatabase = new WeakMap<Database, LongLists>();

export class LongLists {
  private readonly byTerm = new Map<string, List[]>();
  private size = 0;

  /** What was kept before a rollback may hold rows that are gone. */
  static of(db: Database): LongLists {
    let lists = byDatabase.get(db);
    if (lists?.rollbacks !== db.rollbacks) byDatabase.set(db, (lists = new LongLists(db.rollbacks)));
    return lists;
  }

  private constructor(private readonly rollbacks: number) {}

  /** The caller must not alter what it gets. */
  get(term: string, shelf: Shelf, fetch: () => Uint32Array): Uint32Array {
    const isIt = ({ shelf: { domain, types } }: List): boolean =>
      domain === shelf.domain && types?.join() === shelf.types?.join();
    const kept = this.byTerm.get(term)?.find(isIt);
    if (kept) return kept.entries.subarray(0, kept.length);
    const entries = fetch();
    if (entries.length < LONG) return entries;
    if (this.size > MAX_ENTRIES) this.clear();
    this.byTerm.set(term, [...(this.byTerm.get(term) ?? []), { shelf, entries, length: entries.length }]);
    this.size += entries.length;
    return entries;
  }

  add(term: string, { domain, type }: Pick<MemoryRow, 'domain' | 'type'>, entry: number): void {
    for (const list of this.byTerm.get(term) ?? []) {
      if ((list.shelf.domain ?? domain) !== domain || list.shelf.types?.includes(type) === false) continue;
      if (list.length === list.entries.length) {
        const larger = new Uint32Array(list.length + (list.length >>> 2));
        larger.set(list.entries);
        list.entries = larger;
      }
      list.entries[list.length++] = entry;
      this.size++;
    }
  }

  drop(term: string): void {
    for (const { length } of this.byTerm.get(term) ?? []) this.size -= length;
    this.byTerm.delete(term);
  }

  clear(): void {
    this.byTerm.clear();
    this.size = 0;
  }
}
