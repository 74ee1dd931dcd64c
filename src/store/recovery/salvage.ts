import * as fs from 'node:fs';
import { MEMORY_TYPES, STATUSES } from '../../core/memory';
import type { Database, Engine } from '../database';
import { purgedIds, wasPurged } from '../tables/purge-rows';
import { unlessMissing } from '../files';
import { applyOp } from '../log/transaction';
import { decodeRecord, linesOf, type LogRecord } from '../log/record';
import { getRow, keyOf, select, TABLE_NAMES, type MemoryRow, type Rows, type Table } from '../tables/rows';
import { openIfReadable } from '../log/snapshot';

// Reading what can still be read from damaged files. Nothing here is trusted as a whole.

export interface SalvagedLog {
  /** The records that won their races, in order. */
  records: LogRecord[];
  /** How many writes are known to be missing among them. */
  missing: number;
  /** It holds records, and all are another database's. */
  isForeign: boolean;
}

/** A whole line that is no record. Once it is in a log, no writer can win there any more. */
export const FENCE = '\nrepairing {"log":"000000000000"}\n';

/** Reads one log from all the files that hold it, so that each fills the others' holes. `id` is the log's, if known. */
export function salvageLog(files: string[], id: string | null): SalvagedLog {
  const bySeq = new Map<number, LogRecord[]>();
  let written = 0;
  let hasForeign = false;
  for (const file of files) {
    const bytes = unlessMissing(() => fs.readFileSync(file)) ?? Buffer.alloc(0);
    const fence = bytes.indexOf(FENCE);
    let [last, damagedSince] = [0, 0];
    for (const { line } of linesOf(fence === -1 ? bytes : bytes.subarray(0, fence))) {
      const record = decodeRecord(line);
      if (record === 'damaged') damagedSince++;
      if (typeof record !== 'object') continue;
      if (id !== null && record.log !== id) hasForeign = true;
      else {
        bySeq.set(record.seq, [...(bySeq.get(record.seq) ?? []), record]);
        [last, damagedSince] = [Math.max(last, record.seq), 0];
      }
    }
    written = Math.max(written, last + damagedSince);
  }
  // The record that the next one names is the winner. A loser was run again, and would be applied twice.
  const seqs = [...bySeq.keys()].sort((one, other) => one - other);
  const records = seqs.flatMap((seq) => {
    const named = bySeq.get(seq + 1)?.[0]?.prev;
    return bySeq.get(seq)?.find((record) => named === undefined || record.id === named) ?? [];
  });
  return { records, missing: written - records.length, isForeign: hasForeign && records.length === 0 };
}

/** Adds to `db` the rows of a damaged snapshot that are readable, and newer than its own. Counts the memories. */
export function salvageSnapshot(engine: Engine, file: string, db: Database): number {
  const bytes = unlessMissing(() => fs.readFileSync(file));
  const damaged = bytes && openIfReadable(engine, withMissingPages(bytes))?.db;
  if (!damaged) return 0;
  try {
    const purged = attempt(() => purgedIds(damaged));
    const memories = readableRows(damaged, 'memories').filter((row) => isPlausible(row) && isNews(db, row));
    for (const row of memories) attempt(() => [applyOp(db, { put: 'memories', row })]);
    for (const table of TABLE_NAMES.filter((name) => name !== 'memories')) {
      for (const row of readableRows(damaged, table)) attempt(() => [applyOp(db, { put: table, row })]);
    }
    applyOp(db, { erase: [...purged, ...purgedIds(db)] });
    return memories.length;
  } finally {
    damaged.close();
  }
}

/** SQLite refuses a file that is shorter than its header says, but reads around pages of zeros. */
function withMissingPages(bytes: Buffer): Buffer {
  if (bytes.length < 100) return bytes;
  const stated = bytes.readUInt16BE(16) * bytes.readUInt32BE(28);
  return stated > bytes.length && stated < 2 ** 30 ? Buffer.concat([bytes], stated) : bytes;
}

function readableRows<T extends Table>(db: Database, table: T): Rows[T][] {
  const whole = attempt(() => select(db, table, ''));
  if (whole.length > 0 || table !== 'memories') return whole;
  // One bad page ends a scan, so each row is asked for by its number, until a long run of them fails.
  const rows: Rows[T][] = [];
  for (let n = 1, misses = 0; misses < 10_000; n++) {
    const found = attempt(() => select(db, table, 'WHERE n = ?', n));
    rows.push(...found);
    misses = found.length > 0 ? 0 : misses + 1;
  }
  return rows;
}

function isPlausible(row: MemoryRow): boolean {
  const texts = [row.id, row.content, row.domain, row.createdAt, row.updatedAt];
  return (
    texts.every((text) => typeof text === 'string' && text !== '') &&
    /^[0-9a-f]{12}$/.test(row.id) &&
    MEMORY_TYPES.includes(row.type) &&
    [...STATUSES, 'moved', 'shared'].includes(row.status) &&
    !Number.isNaN(Date.parse(row.createdAt) + Date.parse(row.updatedAt))
  );
}

function isNews(db: Database, row: MemoryRow): boolean {
  const known = getRow(db, 'memories', keyOf('memories', row));
  return known ? row.updatedAt > known.updatedAt || row.seenCount > known.seenCount : !wasPurged(db, row.id);
}

/** Damage shows as any error at all, and means only that this part gives nothing. */
function attempt<Row>(read: () => Row[]): Row[] {
  try {
    return read();
  } catch {
    return [];
  }
}
