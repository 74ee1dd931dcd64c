import type { Database } from '../database';
import { purgeRows } from '../tables/purge-rows';
import { addToIndex, removeFromIndex, SELECT_INDEXED, type Indexed } from '../index/postings';
import { putRow, removeRow, type Key, type MemoryRow, type Rows, type Table } from '../tables/rows';

/** One step of a write, as the log keeps it. A `put` holds the whole row, so a repair can apply it across a gap. */
export type Op =
  { put: Table; row: Rows[Table] } | { remove: Exclude<Table, 'memories'>; key: Key } | { erase: string[] };

export function applyOp(db: Database, op: Op): void {
  if ('erase' in op) purgeRows(db, op.erase);
  else if ('remove' in op) removeRow(db, op.remove, op.key);
  else if (op.put === 'memories') putMemory(db, op.row as MemoryRow);
  else putRow<Table>(db, op.put, op.row);
}

/** The index is derived here and never logged, so it always matches the terms of the code that reads it. */
function putMemory(db: Database, row: MemoryRow): void {
  const [old] = db.all<Indexed>(`${SELECT_INDEXED} AND id = ?`, row.id);
  putRow(db, 'memories', row);
  const active = row.status === 'active';
  const decision = row.decision ? JSON.stringify(row.decision) : null;
  const isSameText =
    old?.content === row.content && old.decision === decision && (old.heading ?? null) === (row.heading ?? null);
  if (active && isSameText && old.domain === row.domain && old.type === row.type) return;
  if (old) removeFromIndex(db, old);
  if (active) addToIndex(db, { ...row, decision, n: db.value<number>('SELECT n FROM memories WHERE id = ?', row.id)! });
}

/** A write in progress. Each step shows at once in `db`, and is collected for the log. */
export class Transaction {
  readonly ops: Op[] = [];

  constructor(readonly db: Database) {}

  put<T extends Table>(table: T, row: Rows[T]): void {
    this.apply({ put: table, row });
  }

  remove(table: Exclude<Table, 'memories'>, key: Key): void {
    this.apply({ remove: table, key });
  }

  /** The only way that a memory leaves a store. */
  erase(ids: string[]): void {
    this.apply({ erase: ids });
  }

  protected apply(op: Op): void {
    applyOp(this.db, op);
    this.ops.push(op);
  }
}

/** Work that gets this far is not going to be refused, and running all of it twice would double its time. */
const TRIAL_OPS = 1000;

class TrialEnded extends Error {}

class Trial extends Transaction {
  protected override apply(op: Op): void {
    if (this.ops.length >= TRIAL_OPS) throw new TrialEnded();
    super.apply(op);
  }
}

/** Tries `work` out and takes it back. Gives its result if it had nothing to write, and otherwise null. */
export function unlessWriting<Result>(db: Database, work: (tx: Transaction) => Result): { result: Result } | null {
  const trial = new Trial(db);
  try {
    const result = db.transaction(
      () => work(trial),
      () => false,
    );
    return trial.ops.length > 0 ? null : { result };
  } catch (error) {
    if (error instanceof TrialEnded) return null;
    throw error;
  }
}
