import * as fs from 'node:fs';
import { SoulError } from '../../core/errors';
import type { Database } from '../database';
import { claimFile, explainingIo, randomId, unlessMissing } from '../files';
import { createLog, publishSnapshot, reserveSnapshot } from './generations';
import type { Log } from './log';
import { Transaction } from './transaction';
import { Replica } from './replica';
import { migrate, setMeta } from '../tables/schema';
import { emptyDatabase, snapshotBytes, startGeneration, type Format } from './snapshot';
import { askOthersToWait, letOthersWrite, waitForOthers } from './give-way';

/** A log's limits while a process works. It may also grow to its snapshot's size, which keeps bulk work linear. */
const WORKING_LOG = { records: 200, bytes: 4 * 1024 * 1024 };
/** And when a process exits: the next one replays the log before its code has warmed up, at a millisecond a write. */
const CLOSING_LOG = { records: 40, bytes: 64 * 1024 };
const LOSSES_BEFORE_ASKING = 2;
/** An attempt this long would most likely lose again, so it asks at once. */
const COSTLY_LOSS_MS = 20;
const MAX_ATTEMPTS = 1000;

export interface StoreOptions extends Format {
  /** Gets the whole store as it is before its schema changes. Throwing stops the migration. */
  beforeMigration: (bytes: Buffer, schema: number) => void;
}

interface Current {
  replica: Replica;
  log: Log;
}

/** Creates an empty store unless there is one, and says whether it did. Processes that race end up with the same. */
export function createStore(format: Format, file: string): boolean {
  if (fs.existsSync(file)) return false;
  const db = emptyDatabase(format);
  setMeta(db, 'store', randomId());
  startGeneration(db, 0, randomId());
  createLog(file, 0);
  const bytes = snapshotBytes(db);
  db.close();
  return claimFile(file, bytes);
}

/** One database that any number of processes read and write at once. docs/storage.md describes the protocol. */
export class Store {
  private replica: Replica | null = null;

  constructor(
    private readonly options: StoreOptions,
    readonly file: string,
  ) {}

  get isLoaded(): boolean {
    return this.replica !== null;
  }

  read<Result>(query: (db: Database) => Result): Result {
    return query(this.current().replica.db);
  }

  /** `work` runs again if another process writes first, so it must do nothing but use its transaction. */
  write<Result>(work: (tx: Transaction) => Result): Result {
    return this.race(({ replica, log }) => {
      const tx = new Transaction(replica.db);
      let won = true;
      const result = replica.db.transaction(
        () => work(tx),
        () => (won = tx.ops.length === 0 || this.guarded(() => log.claim({ ops: tx.ops }))),
      );
      if (!won) return null;
      if (tx.ops.length > 0) this.guarded(() => log.sync());
      return { result };
    });
  }

  /** Changes with every write by any process. `clean` says that the log is empty. */
  position(): { generation: number; seq: number; clean: boolean } {
    const { replica, log } = this.current();
    return { generation: replica.generation, seq: log.seq, clean: log.seq === 0 && !replica.aheadOfSnapshot };
  }

  /** `closing` is for a process that is about to exit, and should leave the next one little to replay. */
  checkpointDue(closing: boolean): boolean {
    const { replica, log } = this.current();
    const { db, reindexed, aheadOfSnapshot, snapshotSize } = replica;
    if (!closing) return log.seq >= WORKING_LOG.records || log.size >= Math.max(WORKING_LOG.bytes, snapshotSize);
    return (
      reindexed ||
      aheadOfSnapshot ||
      db.holdsErasedText ||
      log.seq >= CLOSING_LOG.records ||
      log.size >= CLOSING_LOG.bytes
    );
  }

  /** Folds the log into a new snapshot, and gives that snapshot's bytes. A failure only postpones it. */
  checkpoint(): Buffer {
    return this.race((current) => this.seal(current));
  }

  close(): void {
    this.replica?.close();
    this.replica = null;
  }

  private race<Result>(
    attempt: (current: Current) => { result: Result } | null,
    start = (): Current => this.current(),
  ): Result {
    let asked = false;
    let attemptMs = 0;
    try {
      for (let losses = 0; losses < MAX_ATTEMPTS; losses++) {
        if (!asked) waitForOthers(this.file);
        if (losses >= LOSSES_BEFORE_ASKING || attemptMs >= COSTLY_LOSS_MS) {
          this.guarded(() => askOthersToWait(this.file, attemptMs));
          asked = true;
        }
        const current = start();
        const started = Date.now();
        const outcome = attempt(current);
        if (outcome) return outcome.result;
        attemptMs = Date.now() - started;
      }
    } finally {
      if (asked) letOthersWrite(this.file);
    }
    throw new SoulError('io', `Could not write to ${this.file}: other processes kept writing first. Try again.`);
  }

  private seal({ replica, log }: Current): { result: Buffer } | null {
    return this.guarded(() => {
      const reserved = reserveSnapshot(this.file, replica.generation + 1);
      try {
        createLog(this.file, reserved.generation);
        const seal = { next: randomId(), schema: this.options.migrations.length };
        if (!log.claim({ ops: [], seal })) return null;
        try {
          log.sync();
        } finally {
          replica.pass(seal);
        }
        const bytes = snapshotBytes(replica.db);
        unlessMissing(() => publishSnapshot(this.file, reserved, bytes));
        replica.reindexed = false;
        return { result: bytes };
      } finally {
        fs.rmSync(reserved.file, { force: true });
      }
    });
  }

  private current(): Current {
    const current = this.caughtUp();
    if (current.replica.schema === this.options.migrations.length) return current;
    this.race(
      ({ replica, log }) => {
        if (replica.schema === this.options.migrations.length) return { result: null };
        this.options.beforeMigration(snapshotBytes(replica.db), replica.schema);
        // A seal binds every process, so the steps are tried out first.
        replica.db.transaction(
          () => migrate(replica.db, this.options.migrations),
          () => false,
        );
        return this.seal({ replica, log });
      },
      () => this.caughtUp(),
    );
    return this.caughtUp();
  }

  private caughtUp(): Current {
    for (;;) {
      const fresh = !this.replica;
      try {
        const current = explainingIo(`read ${this.file}`, () => {
          const replica = (this.replica ??= new Replica(this.options, this.file));
          const log = replica.catchUp();
          return log && { replica, log };
        });
        if (current) return current;
        this.close();
      } catch (error) {
        this.close();
        // An old copy can trip over files that a repair has since replaced. Only a fresh load's verdict counts.
        if (fresh) throw error;
      }
    }
  }

  private guarded<Result>(work: () => Result): Result {
    return explainingIo(`write to ${this.file}`, work);
  }
}
