import { isDeepStrictEqual } from 'node:util';
import { isPerson, type ChangeKind } from '../../core/change';
import { SoulError } from '../../core/errors';
import type { Scope } from '../../core/memory';
import { headOf } from '../../repository/git-head';
import type { Database } from '../../store/database';
import { randomId } from '../../store/files';
import type { Transaction } from '../../store/log/transaction';
import { effectKey, latestChanges } from '../../store/tables/changes';
import { spellingOf } from '../../store/tables/memories';
import { wasPurged } from '../../store/tables/purge-rows';
import {
  getRow,
  keyOf,
  type ChangeRow,
  type Fields,
  type Key,
  type MemoryRow,
  type Rows,
  type TrackedTable,
} from '../../store/tables/rows';
import { witness } from '../check/witness';
import type { Soul } from '../session';

export interface ChangeDraft {
  kind: ChangeKind;
  /** Writes that give the same id are one change, however many transactions and stores they take. */
  id?: string;
  /** The memory that the change is mainly about. */
  memory?: string | null;
  /** Erased when any memory that the change touched is purged, so it may quote those and no others. */
  reason?: string | null;
  undoes?: string;
}

export const newChangeId = randomId;

/** The fields that decide what a memory tells its reader. */
const MEANING = ['content', 'type', 'domain', 'paths', 'status', 'decision'];

/** Makes one change in one durable write. `work` runs again if another process writes first. */
export function change<Result>(
  soul: Soul,
  scope: Scope,
  draft: ChangeDraft,
  work: (recorder: Recorder) => Result,
): Result {
  return soul.write(scope, (tx) => record(soul, scope, tx, draft, work));
}

/** Makes one change inside a write, or a rehearsal, that may hold others. */
export function record<Result>(
  soul: Soul,
  scope: Scope,
  tx: Transaction,
  draft: ChangeDraft,
  work: (recorder: Recorder) => Result,
): Result {
  const recorder = new Recorder(soul, scope, tx, { ...draft });
  const result = work(recorder);
  recorder.finish();
  return result;
}

/** Writes rows and notes what each was before, which is all that history and undo need to know of any change. */
export class Recorder {
  readonly id: string;
  readonly db: Database;
  readonly now = new Date().toISOString();

  /** Set when an agent alters what a person said, or writes for every project. */
  needsReview = false;

  private touched = false;

  constructor(
    readonly soul: Soul,
    readonly scope: Scope,
    /** For the tables that keep no history. */
    readonly tx: Transaction,
    /** May be altered until the work ends. */
    readonly draft: ChangeDraft,
  ) {
    this.db = tx.db;
    this.id = draft.id ?? this.unusedId('changes');
  }

  /** Null while nothing has been written. Such a change is not recorded. */
  get changeId(): string | null {
    return this.touched ? this.id : null;
  }

  unusedId(table: 'memories' | 'changes'): string {
    for (;;) {
      const id = randomId();
      if (!getRow(this.db, table, [id]) && !wasPurged(this.db, id)) return id;
    }
  }

  put<T extends TrackedTable>(table: T, row: Rows[T]): void {
    const key = keyOf(table, row);
    const old = getRow(this.db, table, key);
    if (table === 'memories') this.admit(old as MemoryRow | undefined, row as MemoryRow);
    if (isDeepStrictEqual(old, row)) return;
    this.tx.put(table, row);
    this.note(table, key, old, row);
  }

  remove(table: Exclude<TrackedTable, 'memories'>, key: Key): void {
    const old = getRow(this.db, table, key);
    if (!old) return;
    this.tx.remove(table, key);
    this.note(table, key, old, undefined);
  }

  /** Alters a memory, and gives it as it now is. `updatedAt` moves unless it was merely stated again. */
  update(id: string, fields: Partial<MemoryRow>): MemoryRow {
    const old = getRow(this.db, 'memories', [id])!;
    const row = { ...old, ...fields };
    if (!isMereCount(differing(old, row))) row.updatedAt = fields.updatedAt ?? laterThan(old.updatedAt, this.now);
    this.put('memories', row);
    return row;
  }

  finish(): void {
    if (!this.touched) return;
    const { kind, memory = null, reason = null, undoes = null } = this.draft;
    const begun = this.draft.id ? getRow(this.db, 'changes', [this.id]) : undefined;
    this.tx.put('changes', {
      ...changeRow(this.soul, this.scope, this.id, kind),
      at: begun?.at ?? this.now,
      memory,
      reason,
      undoes,
      needsReview: this.needsReview || (begun?.needsReview ?? false),
    });
  }

  /** What holds for every write of a memory, whichever use case makes it. */
  private admit(old: MemoryRow | undefined, row: MemoryRow): void {
    if (row.domain !== old?.domain) row.domain = spellingOf(this.db, row);
    const isWrittenNow = old ? old.content !== row.content : row.createdAt === this.now && row.origin !== 'import';
    if (isWrittenNow && !this.draft.undoes) row.resolved = witness(this.soul, row, old);
    if (isPerson(this.soul.actor)) return;
    const altersMeaning = !old || differing(old, row).some((field) => MEANING.includes(field));
    this.needsReview ||= altersMeaning && (this.scope === 'general' || old?.confirmed === true);
  }

  /** A change keeps one effect for each row: from how it first found the row to how it last left it. */
  private note(target: TrackedTable, key: Key, old: object | undefined, row: object | undefined): void {
    const name = { change: this.id, target, key: effectKey(key) };
    const earlier = this.touched || this.draft.id ? getRow(this.db, 'effects', Object.values(name)) : undefined;
    const found = earlier ? earlier.before && { ...old, ...earlier.before } : (old ?? null);
    this.touched = true;
    if (found && row) {
      const fields = differing(found, row);
      this.tx.put('effects', { ...name, before: pick(found, fields), after: pick(row, fields) });
    } else if (found ?? row) this.tx.put('effects', { ...name, before: found && { ...found }, after: row ? {} : null });
    else this.tx.remove('effects', Object.values(name));
  }
}

/** Whether altering these fields says no more than that a fact was stated again. */
export function isMereCount(fields: string[]): boolean {
  return fields.every((field) => ['seenCount', 'direct', 'confirmed'].includes(field));
}

export function differing(one: object, other: object): string[] {
  return Object.keys(other).filter((field) => !isDeepStrictEqual((one as Fields)[field], (other as Fields)[field]));
}

/** A change that this session makes now. */
export function changeRow(soul: Soul, scope: Scope, id: string, kind: ChangeKind): ChangeRow {
  const place = soul.project();
  return {
    id,
    kind,
    at: new Date().toISOString(),
    ...soul.actor,
    project: place && (place.id ?? place.root),
    checkout: place && (place.repository?.mainRoot ?? place.root),
    branch: branchOf(soul),
    follows: scope === 'general' && place ? latestInProject(soul) : null,
    memory: null,
    reason: null,
    undoes: null,
    undoneBy: null,
    copied: false,
  };
}

export function branchOf(soul: Soul): string | null {
  const project = soul.project();
  return project?.repository ? (headOf(project.root)?.branch ?? null) : null;
}

/** Null when the project's store cannot be read, which must not stop a write to the general one. */
function latestInProject(soul: Soul): string | null {
  try {
    return soul.read('project', (db) => latestChanges(db, 1)[0]?.id ?? '');
  } catch (error) {
    if (error instanceof SoulError) return null;
    throw error;
  }
}

function pick(row: object, fields: string[]): Fields {
  return Object.fromEntries(fields.map((field) => [field, (row as Fields)[field]]));
}

/** An update is always later than the one before, even within a millisecond or when a clock was wrong. */
function laterThan(earlier: string, now: string): string {
  return now > earlier ? now : new Date(Date.parse(earlier) + 1).toISOString();
}
