// The vectors of one store, by one model, in a file that can be deleted at any time. docs/meaning.md has the format.
import { randomBytes, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { EMBEDDER_ID } from './shapes';
import { unless } from './system-errors';
import { HEADER_BYTES, VectorIndex } from './vector-index';
import { encodeRecord, isRecordOf, RECORD_BYTES, similarityTo, vectorOf } from './vector-record';

export interface Neighbour {
  key: number;
  similarity: number;
}

/** Gives a row's record, in a buffer that the next call fills again. */
type RecordReader = (row: number | undefined) => Buffer | undefined;

const REWRITE_ATTEMPTS = 4;
const RECORDS_PER_WRITE = 2048;
const TEMPORARY = '.tmp';

/**
 * A key is a non-negative safe integer, the hash of a text. Each method sees what other processes have done, and keeps
 * no file open afterwards.
 */
export class VectorFile {
  private readonly folder: string;
  private readonly file: string;
  private readonly index = new VectorIndex();

  constructor(home: string, storeId: string) {
    this.folder = join(home, 'vectors', encodeURIComponent(storeId).replaceAll('.', '%2E'));
    this.file = join(this.folder, `${EMBEDDER_ID}.vectors`);
  }

  missing(keys: number[]): number[] {
    return this.reading(() => keys.filter((key) => this.index.rowOf(key) === undefined));
  }

  get(key: number): Float32Array | undefined {
    return this.reading((read) => {
      const record = read(this.index.rowOf(key));
      return record && vectorOf(record);
    });
  }

  /** Does nothing where there is no home, since a home that was deleted must not come back. */
  add(entries: { key: number; vector: Float32Array }[]): void {
    const vectors = new Map(entries.map(({ key, vector }) => [key, vector]));
    const records = this.missing([...vectors.keys()]).map((key) => encodeRecord(key, vectors.get(key)!));
    if (records.length === 0) return;
    unless(['ENOENT'], () => {
      for (const folder of [dirname(this.folder), this.folder]) unless(['EEXIST'], () => fs.mkdirSync(folder, 0o700));
      withFile(this.file, 'a', (fd) => {
        // If two processes both begin the file, readers skip the second header as they would a torn record.
        const header = randomBytes(Math.max(0, HEADER_BYTES - fs.fstatSync(fd).size));
        fs.writeFileSync(fd, Buffer.concat([header, ...records]));
      });
    });
  }

  /** The most similar first. Among very many vectors, a few of the true nearest may be missed. */
  nearest(vector: Float32Array, count: number): Neighbour[] {
    return this.reading((read) => {
      const found = new Map<number, number>();
      for (const row of this.index.shortlist(vector, shortlistLength(count, this.index.rows))) {
        const record = read(row);
        if (record) found.set(this.index.keys[row]!, similarityTo(vector, record));
      }
      return Array.from(found, ([key, similarity]) => ({ key, similarity }))
        .sort((left, right) => right.similarity - left.similarity)
        .slice(0, count);
    });
  }

  similarities(vector: Float32Array, keys: number[]): (number | undefined)[] {
    return this.reading((read) =>
      keys.map((key) => {
        const record = read(this.index.rowOf(key));
        return record && similarityTo(vector, record);
      }),
    );
  }

  /** For a purge: afterwards no file of the store holds a byte of these vectors. Other models' files are deleted. */
  remove(keys: number[]): void {
    if (keys.length === 0 || !fs.existsSync(this.folder)) return;
    const unwanted = new Set(keys);
    this.deleteFiles((name) => name !== basename(this.file) && !name.endsWith(TEMPORARY));
    let isRewritten = false;
    try {
      for (let attempt = 0; attempt < REWRITE_ATTEMPTS && !isRewritten; attempt++)
        isRewritten = this.rewrite((key) => !unwanted.has(key));
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error;
    }
    if (isRewritten) return;
    // With a full disk, say, all the vectors go. They can be made again.
    this.deleteFiles((name) => name.endsWith(TEMPORARY));
    fs.rmSync(this.file, { force: true });
  }

  /** Drops every other vector, and any repeated or damaged record. It gives way to another process's rewrite. */
  keepOnly(keys: number[]): void {
    const wanted = new Set(keys);
    const kept = wanted.size - this.missing([...wanted]).length;
    const size = fs.statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
    if (size > HEADER_BYTES + kept * RECORD_BYTES) this.rewrite((key) => wanted.has(key));
  }

  close(): void {
    this.index.clear();
  }

  private reading<Result>(use: (read: RecordReader) => Result): Result {
    const fd = unless(['ENOENT', 'ENOTDIR'], () => fs.openSync(this.file, 'r'));
    if (fd === undefined) {
      this.index.clear();
      return use(() => undefined);
    }
    const record = Buffer.alloc(RECORD_BYTES);
    let sawDamage = false;
    try {
      this.index.catchUp(fd);
      return use((row) => {
        if (row === undefined) return undefined;
        const read = fs.readSync(fd, record, 0, RECORD_BYTES, this.index.offsets[row]!);
        if (read === RECORD_BYTES && isRecordOf(this.index.keys[row]!, record)) return record;
        sawDamage = true;
        return undefined;
      });
    } finally {
      fs.closeSync(fd);
      if (sawDamage) this.index.clear();
    }
  }

  /**
   * Two rewrites at once could bring back what one of them purged. So each deletes the others' temporary files before
   * it reads, and one whose file was deleted gives false. A vector that is appended meanwhile may be missing again.
   */
  private rewrite(keep: (key: number) => boolean): boolean {
    const ownName = `${randomUUID()}${TEMPORARY}`;
    const temporary = join(this.folder, ownName);
    try {
      const isDone = unless(['ENOENT'], () => {
        withFile(temporary, 'wx', (fd) => {
          this.deleteFiles((name) => name.endsWith(TEMPORARY) && name !== ownName);
          this.copyRecords(fd, keep);
          fs.fsyncSync(fd);
        });
        fs.renameSync(temporary, this.file);
        return true;
      });
      return isDone ?? false;
    } finally {
      fs.rmSync(temporary, { force: true });
      this.index.clear();
    }
  }

  private copyRecords(target: number, keep: (key: number) => boolean): void {
    fs.writeFileSync(target, randomBytes(HEADER_BYTES));
    const batch = Buffer.alloc(RECORDS_PER_WRITE * RECORD_BYTES);
    let filled = 0;
    this.reading((read) => {
      for (let row = 0; row < this.index.rows; row++) {
        const key = this.index.keys[row]!;
        if (keep(key) && this.index.rowOf(key) === row) filled += read(row)?.copy(batch, filled) ?? 0;
        if (filled < batch.length) continue;
        fs.writeFileSync(target, batch);
        filled = 0;
      }
    });
    fs.writeFileSync(target, batch.subarray(0, filled));
  }

  private deleteFiles(matches: (name: string) => boolean): void {
    const names = unless(['ENOENT'], () => fs.readdirSync(this.folder)) ?? [];
    for (const name of names.filter(matches)) fs.rmSync(join(this.folder, name), { force: true });
  }
}

/** How many rows a search scores by their values. The more there are, the more have similar signs by chance. */
function shortlistLength(count: number, rows: number): number {
  return 64 + 4 * count + Math.ceil(rows / 250);
}

function withFile(file: string, flags: string, use: (fd: number) => void): void {
  const fd = fs.openSync(file, flags, 0o600);
  try {
    use(fd);
  } finally {
    fs.closeSync(fd);
  }
}
