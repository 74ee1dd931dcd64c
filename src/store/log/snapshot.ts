import * as fs from 'node:fs';
import { crc32 } from 'node:zlib';
import { Database, type Engine } from '../database';
import { DamagedFile, MissingFile, newerSchema } from '../errors';
import { readInto, unlessMissing, withFile } from '../files';
import { rebuildIndex } from '../index/postings';
import { migrate, schemaOf, setMeta } from '../tables/schema';

/** What it takes to read and write stores: SQLite, and the schema that this release knows. */
export interface Format {
  engine: Engine;
  migrations: readonly string[];
}

// Offsets in SQLite's file header: `user_version` holds the generation, and `application_id` a CRC32 of the rest.
const GENERATION_AT = 60;
const CHECKSUM_AT = 68;
const HEADER_SIZE = 100;
const MAGIC = 'SQLite format 3\0';
/** Room to grow: without it the first new page makes sql.js copy the whole file. */
const SPARE_BYTES = 4 * 1024 * 1024;

export interface Snapshot {
  db: Database;
  generation: number;
  size: number;
}

export function emptyDatabase({ engine, migrations }: Format): Database {
  const db = new Database(engine);
  migrate(db, migrations);
  rebuildIndex(db);
  return db;
}

/** Marks a database as the start of a generation, whose log has this id. */
export function startGeneration(db: Database, generation: number, logId: string): void {
  setMeta(db, 'log', logId);
  db.script(`PRAGMA user_version = ${generation}`);
}

export function snapshotBytes(db: Database): Buffer {
  const bytes = db.export();
  bytes.writeUInt32BE(checksum(bytes), CHECKSUM_AT);
  return bytes;
}

/** Opens a snapshot or a backup. Anything short of a whole, known database is an error, never an empty store. */
export function readSnapshot(format: Format, file: string): Snapshot {
  const read = unlessMissing(() => withFile(file, 'r', readWithSpare));
  if (!read) throw new MissingFile(file, 'is missing');
  const { bytes, padded } = read;
  if (bytes.length === 0) throw new DamagedFile(file, 'is empty (0 bytes)');
  if (!hasHeader(bytes)) throw new DamagedFile(file, 'is damaged: it is not a SQLite database');

  const generation = bytes.readUInt32BE(GENERATION_AT);
  const intact = bytes.readUInt32BE(CHECKSUM_AT) === checksum(bytes);
  const opened = openIfReadable(format.engine, padded);
  const known = format.migrations.length;
  if (opened && intact && opened.schema <= known) return { db: opened.db, generation, size: bytes.length };
  opened?.db.close();
  // A newer schema comes first: it may check its files in another way.
  if (opened && opened.schema > known) throw newerSchema(file, opened.schema, known);
  throw new DamagedFile(file, 'is damaged, or was changed by another program: its checksum does not match');
}

/** Null for a damaged file. One of a newer schema is still an error. */
export function readIfWhole(format: Format, file: string): Snapshot | null {
  try {
    return readSnapshot(format, file);
  } catch (error) {
    if (error instanceof DamagedFile) return null;
    throw error;
  }
}

export function isWhole(format: Format, file: string): boolean {
  const snapshot = readIfWhole(format, file);
  snapshot?.db.close();
  return snapshot !== null;
}

/** Null when SQLite cannot make sense of the bytes. */
export function openIfReadable(engine: Engine, bytes: Buffer): { db: Database; schema: number } | null {
  let db: Database | undefined;
  try {
    db = new Database(engine, bytes);
    return { db, schema: schemaOf(db) };
  } catch {
    db?.close();
    return null;
  }
}

/** Null when the file is gone, or has no header. */
export function generationOf(file: string): number | null {
  const header = unlessMissing(() => withFile(file, 'r', (fd) => readInto(fd, Buffer.alloc(HEADER_SIZE), 0)));
  return header && hasHeader(header) ? header.readUInt32BE(GENERATION_AT) : null;
}

function hasHeader(bytes: Buffer): boolean {
  return bytes.length >= HEADER_SIZE && bytes.toString('latin1', 0, MAGIC.length) === MAGIC;
}

function readWithSpare(fd: number): { bytes: Buffer; padded: Buffer } {
  const { size } = fs.fstatSync(fd);
  const padded = Buffer.alloc(size + SPARE_BYTES);
  return { bytes: readInto(fd, padded.subarray(0, size), 0), padded };
}

function checksum(bytes: Buffer): number {
  return crc32(bytes.subarray(CHECKSUM_AT + 4), crc32(bytes.subarray(0, CHECKSUM_AT)));
}
