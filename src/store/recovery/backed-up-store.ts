import { messageOf } from '../../core/errors';
import { backUp, backupAgeMs, backupFolder, isBackedUp, keepBeforeMigration } from './backups';
import type { Database } from '../database';
import { explainingIo } from '../files';
import type { Transaction } from '../log/transaction';
import type { Format } from '../log/snapshot';
import { Store } from '../log/store';

const BACKUP_REFRESH_MS = 60 * 60 * 1000;
/** After failed upkeep, such as on a full disk, writes go on for this long before it is tried again. */
const RETRY_MS = 30_000;

/** A store with its upkeep: checkpoints and backups. A write that is in the log is safe, so their failure only warns. */
export class BackedUpStore {
  readonly store: Store;
  readonly backups: string;

  private wrote = false;
  private failedAt = 0;

  constructor(
    format: Format,
    { home, id, file }: { home: string; id: string; file: string },
    private readonly warn: (message: string) => void,
  ) {
    this.backups = backupFolder(home, id);
    const beforeMigration = (bytes: Buffer, schema: number): void =>
      explainingIo(`back up ${file} before upgrading it`, () => keepBeforeMigration(this.backups, bytes, schema));
    this.store = new Store({ ...format, beforeMigration }, file);
  }

  read<Result>(query: (db: Database) => Result): Result {
    return this.store.read(query);
  }

  write<Result>(work: (tx: Transaction) => Result): Result {
    const result = this.store.write(work);
    const first = !this.wrote;
    this.wrote = true;
    this.upkeep(() => {
      if (first && backupAgeMs(this.backups) === Infinity) backUp(this.backups, this.store);
      else if (this.store.checkpointDue(false)) this.store.checkpoint();
    });
    return result;
  }

  /** For a one-shot command that is about to exit. */
  finish(): void {
    if (!this.wrote) return;
    this.upkeep(() => {
      // A checkpoint drops the log, and a repair could not get past the gap that this leaves after an older backup.
      const isDue = this.store.checkpointDue(true) || backupAgeMs(this.backups) > BACKUP_REFRESH_MS;
      if (isDue) backUp(this.backups, this.store);
    });
  }

  /** For a long-lived process that is idle or shutting down. It also backs up what other processes wrote. */
  rest(): void {
    if (!this.store.isLoaded) return;
    this.upkeep(() => {
      if (!isBackedUp(this.backups, this.store)) backUp(this.backups, this.store);
    });
  }

  private upkeep(work: () => void): void {
    if (Date.now() - this.failedAt < RETRY_MS) return;
    try {
      explainingIo(`write to ${this.backups}`, work);
    } catch (error) {
      this.failedAt = Date.now();
      this.warn(`The memories are stored, but their checkpoint or backup had to wait. ${messageOf(error)}`);
    }
  }
}
