import { domainKey } from '../../core/memory';
import type { Form } from '../../core/recall/query';
import { NEAR_TIE, NEIGHBOURHOOD, presence, WORDS_HELD, type Candidate } from '../../core/recall/rank';
import type { Database, SqlValue } from '../database';
import { asLowered, inAnyCase } from '../tables/memories';
import type { MemoryRow } from '../tables/rows';
import { lastRow, memoriesAt, topRows } from './candidates';
import type { Shelf } from './long-lists';
import { lengthOf, postingsOf, rowOf, unpack } from './postings';

/** Of the memories that nearly tie with the last one wanted, so many are read to settle the tie. */
const NEAR_TIES = 300;
/** Past this, picking the best few is slower than sorting all. */
const FEW = 1_000;

export interface MatchFilter extends Shelf {
  minImportance?: number;
  /** Ids to leave out. */
  except: string[];
}

/** The memories of one store that hold some of a query, gathered word by word from the index. */
export class Matches {
  /** How many memories the store has ever had. */
  readonly size: number;

  private readonly rows: number[] = [];
  private readonly relevance: Float32Array;
  private readonly held: Int32Array;
  /** For each row, 1 more than the last word that it earned from. */
  private readonly lastWord: Uint16Array;

  constructor(
    private readonly db: Database,
    private readonly filter: MatchFilter,
  ) {
    this.size = lastRow(db);
    this.relevance = new Float32Array(this.size + 1);
    this.held = new Int32Array(this.size + 1);
    this.lastWord = new Uint16Array(this.size + 1);
  }

  holdersOf(form: Form): Uint32Array {
    return holdersOf(this.db, form, this.filter);
  }

  /** For a query with no word to look up. It reads every memory, and all that hold the text are equal. */
  creditQuoting(text: string): void {
    for (const row of rowsQuoting(this.db, text, this.filter)) {
      this.rows.push(row);
      this.relevance[row] = 1;
    }
  }

  /** Words come in order, and a memory earns from each only once. */
  credit(word: number, holders: Uint32Array, worth: number): void {
    const { relevance, held, lastWord } = this;
    const bit = word < WORDS_HELD ? 1 << word : 0;
    for (let i = 0; i < holders.length; i++) {
      const entry = holders[i]!;
      const row = rowOf(entry);
      if (lastWord[row] === word + 1) continue;
      if (lastWord[row] === 0) this.rows.push(row);
      lastWord[row] = word + 1;
      held[row]! |= bit;
      relevance[row]! += worth * presence(lengthOf(entry));
    }
  }

  /** The memories that may end among the best `limit`, and how many match in all. */
  shortlist(query: string, limit: number): { candidates: Candidate[]; count: number } {
    const { db, relevance, held } = this;
    const unwanted = unwantedRows(db, this.filter);
    for (const row of unwanted) relevance[row] = 0;
    const rows = unwanted.length > 0 ? this.rows.filter((row) => relevance[row]) : this.rows;

    const last = limit < Math.min(rows.length, FEW) ? relevance[topRows(relevance, limit).at(-1)!]! : 0;
    const close = rows.filter((row) => relevance[row]! >= last * NEAR_TIE);
    close.sort((one, other) => relevance[other]! - relevance[one]! || other - one);
    const places = new Set(close.slice(0, limit + NEAR_TIES));
    for (const row of [...places]) {
      for (let near = row - NEIGHBOURHOOD; near <= row + NEIGHBOURHOOD; near++) if (relevance[near]) places.add(near);
    }
    const candidates = detailsOf(db, [...places], query).map(
      ([place, importance, seenCount, created, opening, quotes]) => {
        const match = { relevance: relevance[place]!, held: held[place]!, isVerbatim: quotes === 1, opening };
        return { place, ...match, importance, seenCount, createdAt: Date.parse(created) };
      },
    );
    return { candidates, count: rows.length };
  }

  read(places: number[]): MemoryRow[] {
    return memoriesAt(this.db, places);
  }
}

function unwantedRows(db: Database, { minImportance, except }: MatchFilter): number[] {
  const rowsWhere = (test: string, ...params: SqlValue[]): number[] =>
    JSON.parse(db.value<string>(`SELECT json_group_array(n) FROM memories WHERE ${test}`, ...params)!) as number[];
  return [
    ...(minImportance ? rowsWhere('importance < ?', minImportance) : []),
    ...(except.length > 0 ? rowsWhere('id IN (SELECT value FROM json_each(?))', JSON.stringify(except)) : []),
  ];
}

type Details = [
  place: number,
  importance: number,
  seenCount: number,
  createdAt: string,
  opening: string,
  quotes: 0 | 1,
];

/** As one JSON text, since sql.js takes longer to hand a row over than SQLite takes to find it. */
function detailsOf(db: Database, places: number[], query: string): Details[] {
  const rows = db.value<string>(
    `SELECT json_group_array(json_array(
       n, importance, seenCount, createdAt, substr(content, 1, 40), ?2 NOTNULL AND instr(lower(content), ?2) > 0
     ))
     FROM json_each(?1) wanted CROSS JOIN memories ON n = wanted.value`,
    JSON.stringify(places),
    query.includes(' ') ? asLowered(query) : null,
  );
  return JSON.parse(rows!) as Details[];
}

const OF_TYPES = '(?2 IS NULL OR instr(?2, type))';

/** The index's entries for a form of a word. A memory that holds several terms with a prefix has one for each. */
function holdersOf(db: Database, { term, isPrefix }: Form, shelf: Shelf): Uint32Array {
  if (!isPrefix) return postingsOf(db, term, shelf);
  const bytes = db.value<Uint8Array>(
    `SELECT CAST(group_concat(entries, '') AS BLOB) FROM postings
     WHERE term >= ?1 AND term < ?1 || char(0x10ffff) AND ${OF_TYPES} AND (?3 IS NULL OR domain = ?3)`,
    term,
    shelf.types?.join() ?? null,
    shelf.domain === undefined ? null : domainKey(shelf.domain),
  );
  return unpack(bytes);
}

/** The row numbers of the active memories that hold this very text, in any case, and not inside a longer word. */
function rowsQuoting(db: Database, text: string, { types, domain }: Shelf): number[] {
  const edge = (character = ''): string => (/\w/.test(character) ? '[^a-z0-9]' : '');
  const literal = asLowered(text).replace(/[*?[]/g, '[$&]').replace(/['’]/g, "['’]");
  // LIKE is many times quicker than GLOB, and leaves it few memories to look at.
  const rows = db.value<string>(
    `SELECT json_group_array(n) FROM memories
     WHERE content LIKE ?4 AND status = 'active' AND ${OF_TYPES} AND (?3 IS NULL OR domain GLOB ?3)
       AND ' ' || lower(content) || ' ' GLOB ?1`,
    `*${edge(text[0])}${literal}${edge(text.at(-1))}*`,
    types?.join() ?? null,
    domain === undefined ? null : inAnyCase(domain),
    `%${text.replace(/['’%]/g, '_')}%`,
  );
  return JSON.parse(rows!) as number[];
}
