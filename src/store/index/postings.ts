import { contentTerms, fingerprint, indexTerms } from '../../core/language/terms';
import { domainKey, type Decision } from '../../core/memory';
import type { Database } from '../database';
import type { MemoryRow } from '../tables/rows';
import { getMeta, setMeta } from '../tables/schema';
import { LongLists, type Shelf } from './long-lists';

// The search index: for each term, the active memories that hold it. A list is packed into blobs, so that reading one
// of 50,000 entries is a copy and not 50,000 row steps. An entry is a row number above the memory's length in terms.

/** Raise this whenever `indexTerms` or `fingerprint` changes its output. The index is then rebuilt on opening. */
const INDEX_VERSION = 2;
const LENGTH_BITS = 6;
export const MAX_LENGTH = 2 ** LENGTH_BITS - 1;
/** A list is cut every 4,096 rows, so that a write rewrites 16 KB of it at most. */
const BLOCK_BITS = 12;

export const rowOf = (entry: number): number => entry >>> LENGTH_BITS;
export const lengthOf = (entry: number): number => entry & MAX_LENGTH;

/** All that the index is made from. `decision` is the stored JSON. */
export type Indexed = Pick<MemoryRow, 'content' | 'domain' | 'type'> & {
  n: number;
  decision: string | null;
  heading?: string | null;
};
/** A store of the first schema is indexed before it is migrated, and has no heading to name. */
export const SELECT_INDEXED = "SELECT * FROM memories WHERE status = 'active'";

/** The term that a text shares with its exact repeats alone. No word starts with a space. */
export function repeatTerm(content: string): string {
  return ` ${fingerprint(content)}`;
}

const newlyIndexed = new WeakMap<Database, string[]>();

/** The repeat terms of the active memories: all of them at the first call, and then those indexed since the last. */
export function takeNewRepeatTerms(db: Database): string[] {
  const terms = newlyIndexed.get(db) ?? allRepeatTerms(db);
  newlyIndexed.set(db, []);
  return terms;
}

export function allRepeatTerms(db: Database): string[] {
  const terms = db.value<string>("SELECT group_concat(term) FROM postings WHERE term > ' ' AND term < '!'");
  return terms?.split(',') ?? [];
}

export function postingsOf(db: Database, term: string, { types, domain }: Shelf): Uint32Array {
  const shelf = { types, domain: domain && domainKey(domain) };
  return LongLists.of(db).get(term, shelf, () => readPostings(db, term, shelf));
}

function readPostings(db: Database, term: string, { types, domain }: Shelf): Uint32Array {
  const bytes = db.value<Uint8Array>(
    `SELECT CAST(group_concat(entries, '') AS BLOB) FROM postings
     WHERE term = ?1 AND (?2 IS NULL OR instr(?2, type)) ${domain === undefined ? 'AND ?3 IS NULL' : 'AND domain = ?3'}`,
    term,
    types?.join() ?? null,
    domain ?? null,
  );
  return unpack(bytes);
}

export function addToIndex(db: Database, { n, content, domain: spelling, type, decision, heading }: Indexed): void {
  const domain = domainKey(spelling);
  const terms = termsOf({ content, decision, heading });
  const entry = (n << LENGTH_BITS) | Math.min(terms.length, MAX_LENGTH);
  const keys = [...new Set(terms), repeatTerm(content)];
  db.run(
    `INSERT INTO postings SELECT value, ?, ?, ?, ? FROM json_each(?) WHERE true
     ON CONFLICT DO UPDATE SET entries = CAST(entries || excluded.entries AS BLOB)`,
    domain,
    type,
    n >>> BLOCK_BITS,
    pack(Uint32Array.of(entry)),
    JSON.stringify(keys),
  );
  newlyIndexed.get(db)?.push(keys.at(-1)!);
  for (const term of keys) LongLists.of(db).add(term, { domain, type }, entry);
}

export function removeFromIndex(db: Database, { n, content, domain, type, decision, heading }: Indexed): void {
  const where = 'WHERE term = ? AND domain = ? AND type = ? AND block = ?';
  for (const term of [...new Set(termsOf({ content, decision, heading })), repeatTerm(content)]) {
    LongLists.of(db).drop(term);
    const key = [term, domainKey(domain), type, n >>> BLOCK_BITS];
    const entries = unpack(db.value<Uint8Array>(`SELECT entries FROM postings ${where}`, ...key));
    const at = entries.findLastIndex((entry) => rowOf(entry) === n);
    if (at === -1) continue;
    const rest = entries.copyWithin(at, at + 1).subarray(0, -1);
    if (rest.length === 0) db.run(`DELETE FROM postings ${where}`, ...key);
    else db.run(`UPDATE postings SET entries = ? ${where}`, pack(rest), ...key);
  }
}

/** Rebuilds an index that another release of Soul made with other terms. Says whether it had to. */
export function refreshIndex(db: Database): boolean {
  if (getMeta(db, 'index') === INDEX_VERSION) return false;
  rebuildIndex(db);
  return true;
}

export function rebuildIndex(db: Database): void {
  db.transaction(() => {
    db.run('DELETE FROM postings');
    LongLists.of(db).clear();
    const active = db.all<Indexed>(SELECT_INDEXED);
    for (const memory of active) addToIndex(db, memory);
    setMeta(db, 'index', INDEX_VERSION);
  });
}

/** A rule is found by its heading too, and a decision by all that was recorded about it. */
function termsOf({ content, decision, heading }: Pick<Indexed, 'content' | 'decision' | 'heading'>): string[] {
  const { context, entities = [], outcome, lessons = [] } = JSON.parse(decision ?? '{}') as Partial<Decision>;
  const besides = [heading, context, ...entities, outcome, ...lessons].flatMap((text) =>
    text ? contentTerms(text) : [],
  );
  return [...indexTerms(content), ...besides];
}

function pack(entries: Uint32Array): Uint8Array {
  return new Uint8Array(entries.buffer, entries.byteOffset, entries.byteLength);
}

export function unpack(bytes: Uint8Array | null): Uint32Array {
  return bytes ? new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4) : new Uint32Array();
}
