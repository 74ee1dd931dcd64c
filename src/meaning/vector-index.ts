import { fstatSync, readSync } from 'node:fs';
import { DIMENSIONS } from './shapes';
import { checksumsHold, KEY_AT, MARK, RECORD_BYTES, SIGN_WORDS, SIGNS_AT, signsOf } from './vector-record';

/** A file begins with so many random bytes, which tell it from the file that it replaced. */
export const HEADER_BYTES = 16;
const CHUNK_RECORDS = 512;
/** A one-shot command looks up few keys, and so many scans cost less than a map of them all. */
const LOOKUPS_WITHOUT_MAP = 100;
const MARK_WORD = MARK.readInt32LE();

/** What a process keeps of a vector file: for each sound record, as a row, its key, its place and its sign bits. */
export class VectorIndex {
  rows = 0;
  keys = new Float64Array(0);
  offsets = new Float64Array(0);
  private signs = new Int32Array(0);
  private header = '';
  private readTo = HEADER_BYTES;
  private readonly rowByKey = new Map<number, number>();
  private rowsMapped = 0;
  private lookups = 0;

  clear(): void {
    this.rows = this.rowsMapped = 0;
    this.keys = this.offsets = new Float64Array(0);
    this.signs = new Int32Array(0);
    this.readTo = HEADER_BYTES;
    this.rowByKey.clear();
  }

  /** Reads what has been appended since the last call or, if the file was replaced, all of it. */
  catchUp(fd: number): void {
    const { size } = fstatSync(fd);
    const start = Buffer.alloc(HEADER_BYTES);
    const header = start.toString('hex', 0, readSync(fd, start, 0, HEADER_BYTES, 0));
    if (header !== this.header || size < this.readTo) this.clear();
    this.header = header;
    const unread = Math.floor((size - this.readTo) / RECORD_BYTES);
    if (unread <= 0) return;
    this.reserve(this.rows + unread);
    const buffer = Buffer.alloc(Math.min(unread, CHUNK_RECORDS) * RECORD_BYTES);
    while (size - this.readTo >= RECORD_BYTES) {
      const read = readSync(fd, buffer, 0, Math.min(buffer.length, size - this.readTo), this.readTo);
      if (read < RECORD_BYTES) return;
      this.take(buffer.subarray(0, read - (read % RECORD_BYTES)));
    }
  }

  rowOf(key: number): number | undefined {
    if (++this.lookups <= LOOKUPS_WITHOUT_MAP) {
      const row = this.keys.subarray(0, this.rows).lastIndexOf(key);
      return row < 0 ? undefined : row;
    }
    for (; this.rowsMapped < this.rows; this.rowsMapped++)
      this.rowByKey.set(this.keys[this.rowsMapped]!, this.rowsMapped);
    return this.rowByKey.get(key);
  }

  /** The `count` rows whose sign bits differ least from those of `vector`. */
  shortlist(vector: Float32Array, count: number): number[] {
    const distances = new Uint16Array(this.rows);
    const rowsAt = new Uint32Array(DIMENSIONS + 1);
    measure(signsOf(vector), this.signs, distances, rowsAt);
    let limit = 0;
    let room = count;
    while (limit < DIMENSIONS && rowsAt[limit]! < room) room -= rowsAt[limit++]!;
    return rowsWithin(distances, limit, room);
  }

  /** Takes the records of a chunk up to the first that is torn or damaged, and goes on from the next mark after it. */
  private take(chunk: Buffer): void {
    const allHold = checksumsHold(chunk);
    const words = new Int32Array(chunk.buffer, 0, chunk.length / 4);
    const doubles = new Float64Array(chunk.buffer, 0, chunk.length / 8);
    const { keys, offsets, signs } = this;
    for (let at = 0; at < chunk.length; at += RECORD_BYTES) {
      if (words[at >> 2] !== MARK_WORD || !(allHold || checksumsHold(chunk.subarray(at, at + RECORD_BYTES)))) {
        const next = chunk.indexOf(MARK, at + 1);
        this.readTo += next < 0 ? chunk.length - MARK.length + 1 : next;
        return;
      }
      const row = this.rows++;
      keys[row] = doubles[(at + KEY_AT) >> 3]!;
      offsets[row] = this.readTo + at;
      copySigns(words, (at + SIGNS_AT) >> 2, signs, row * SIGN_WORDS);
    }
    this.readTo += chunk.length;
  }

  private reserve(rows: number): void {
    if (rows <= this.keys.length) return;
    const capacity = Math.ceil(rows * 1.25);
    const { keys, offsets, signs } = this;
    (this.keys = new Float64Array(capacity)).set(keys);
    (this.offsets = new Float64Array(capacity)).set(offsets);
    (this.signs = new Int32Array(capacity * SIGN_WORDS)).set(signs);
  }
}

function copySigns(source: Int32Array, from: number, target: Int32Array, to: number): void {
  for (let word = 0; word < SIGN_WORDS; word++) target[to + word] = source[from + word]!;
}

// Each long loop has a function to itself. V8 optimises a loop as it runs, and would start again at the next one.
function measure(wanted: Int32Array, signs: Int32Array, distances: Uint16Array, rowsAt: Uint32Array): void {
  for (let row = 0; row < distances.length; row++) rowsAt[(distances[row] = distance(wanted, signs, row))]!++;
}

/** The rows nearer than `limit`, and up to `room` of those at it. */
function rowsWithin(distances: Uint16Array, limit: number, room: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < distances.length; row++)
    if (distances[row]! <= limit && (distances[row]! < limit || room-- > 0)) rows.push(row);
  return rows;
}

/** Counts the bits that differ. JavaScript has no instruction for that, so they are summed in pairs, fours and bytes. */
function distance(wanted: Int32Array, signs: Int32Array, row: number): number {
  let bytes = 0;
  for (let word = 0, at = row * SIGN_WORDS; word < SIGN_WORDS; word++, at++) {
    let bits = wanted[word]! ^ signs[at]!;
    bits = (bits - ((bits >>> 1) & 0x55555555)) | 0;
    bits = (bits & 0x33333333) + ((bits >>> 2) & 0x33333333);
    bytes += (bits + (bits >>> 4)) & 0x0f0f0f0f;
  }
  const halves = (bytes & 0x00ff00ff) + ((bytes >>> 8) & 0x00ff00ff);
  return (halves & 0xffff) + (halves >>> 16);
}
