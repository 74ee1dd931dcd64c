import type { Database } from '../database';
import { MissingFile, newerSchema } from '../errors';
import { logFile, signatureOf } from './generations';
import { Log } from './log';
import { applyOp } from './transaction';
import { refreshIndex } from '../index/postings';
import type { Seal } from './record';
import { getMeta, migrate, schemaOf } from '../tables/schema';
import { generationOf, readSnapshot, startGeneration, type Format } from './snapshot';

/** This process's copy of a store: a snapshot, and the logs replayed on it. */
export class Replica {
  readonly db: Database;
  snapshotSize: number;
  generation: number;
  schema: number;
  /** The index was rebuilt on opening, and will be again until a checkpoint keeps it. */
  reindexed: boolean;
  log: Log | null = null;

  private onDisk: { generation: number; signature: string | null };

  constructor(
    private readonly format: Format,
    private readonly file: string,
  ) {
    const signature = signatureOf(file);
    const { db, generation, size } = readSnapshot(format, file);
    this.db = db;
    this.snapshotSize = size;
    this.generation = generation;
    this.schema = schemaOf(db);
    this.onDisk = { generation, signature };
    this.reindexed = refreshIndex(db);
  }

  /** A log was sealed, and the snapshot that should replace it has not arrived. */
  get aheadOfSnapshot(): boolean {
    return this.generation > this.onDisk.generation;
  }

  /** Replays what others have written, and gives the log to write to. Null when this copy must be loaded afresh. */
  catchUp(): Log | null {
    let opened = false;
    for (;;) {
      if (!this.log) {
        this.log = Log.open(logFile(this.file, this.generation), String(getMeta(this.db, 'log')));
        opened = true;
      }
      const records = this.log?.take() ?? [];
      if (records.length > 0) {
        this.db.transaction(() => records.forEach(({ ops }) => ops.forEach((op) => applyOp(this.db, op))));
      }
      const seal = records.at(-1)?.seal;
      if (!seal) break;
      this.pass(seal);
    }
    if (!this.followsSnapshot(opened)) return null;
    if (!this.log) throw new MissingFile(logFile(this.file, this.generation), 'is missing, with the latest writes');
    return this.log.isInPlace() ? this.log : null;
  }

  /** Moves on to the generation that a seal announces. A migration is a seal with a higher schema. */
  pass({ next, schema }: Seal): void {
    const { migrations } = this.format;
    if (schema > migrations.length) throw newerSchema(this.file, schema, migrations.length);
    migrate(this.db, migrations.slice(0, schema));
    this.schema = schema;
    startGeneration(this.db, ++this.generation, next);
    this.log?.close();
    this.log = null;
  }

  close(): void {
    this.log?.close();
    this.db.close();
  }

  /**
   * Whether the snapshot on disk is one that this copy has passed through. A log that was just opened may be a
   * leftover of a generation long gone, so the header is read then even if the file looks the same.
   */
  private followsSnapshot(logJustOpened: boolean): boolean {
    const signature = signatureOf(this.file);
    const unchanged = signature === this.onDisk.signature;
    if (unchanged && !logJustOpened) return true;
    const generation = generationOf(this.file);
    if (generation === this.onDisk.generation) return unchanged;
    if (generation === null || generation < this.onDisk.generation || generation > this.generation) return false;
    this.onDisk = { generation, signature };
    return true;
  }
}
