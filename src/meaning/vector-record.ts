// One vector as it is stored: a mark, its scale, its key, a sign bit and an int8 for each value, and a checksum.
import { crc32 } from 'node:zlib';
import { DIMENSIONS } from './shapes';

export const MARK = Buffer.from('SVec');
export const SIGN_WORDS = DIMENSIONS / 32;
const SCALE_AT = 4;
export const KEY_AT = 8;
export const SIGNS_AT = 16;
const VALUES_AT = SIGNS_AT + 4 * SIGN_WORDS;
/** A multiple of 8, so that typed arrays can read a run of records. */
export const RECORD_BYTES = VALUES_AT + DIMENSIONS + 8;
const CHECKSUM_AT = RECORD_BYTES - 4;

/** A CRC that starts from this value returns to it after each whole record, so one call checks any number of them. */
const SEED = 0xffffffff;

export function signsOf(vector: Float32Array): Int32Array {
  const signs = new Int32Array(SIGN_WORDS);
  for (let at = 0; at < DIMENSIONS; at++) if (vector[at]! > 0) signs[at >> 5]! |= 1 << (at & 31);
  return signs;
}

export function encodeRecord(key: number, vector: Float32Array): Buffer {
  let largest = 0;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  if (!Number.isSafeInteger(key) || key < 0) throw new RangeError(`${key} is not a key of a vector.`);
  if (vector.length !== DIMENSIONS || !Number.isFinite(largest) || largest === 0)
    throw new RangeError(`A vector needs ${DIMENSIONS} finite values, not all of them 0.`);

  const record = Buffer.alloc(RECORD_BYTES);
  const values = valuesOf(record);
  let squares = 0;
  for (let at = 0; at < DIMENSIONS; at++) squares += (values[at] = Math.round((127 * vector[at]!) / largest)) ** 2;
  MARK.copy(record);
  record.writeFloatLE(1 / Math.sqrt(squares), SCALE_AT);
  record.writeDoubleLE(key, KEY_AT);
  signsOf(vector).forEach((word, at) => record.writeInt32LE(word, SIGNS_AT + 4 * at));
  record.writeInt32LE(~crc32(record.subarray(0, CHECKSUM_AT), SEED), CHECKSUM_AT);
  return record;
}

/** Zeros pass this check too, so a record must also begin with the mark. */
export function checksumsHold(records: Buffer): boolean {
  return crc32(records, SEED) === SEED;
}

export function isRecordOf(key: number, record: Buffer): boolean {
  return record.readFloatLE(SCALE_AT) > 0 && record.readDoubleLE(KEY_AT) === key && checksumsHold(record);
}

function valuesOf(record: Buffer): Int8Array {
  return new Int8Array(record.buffer, record.byteOffset + VALUES_AT, DIMENSIONS);
}

export function vectorOf(record: Buffer): Float32Array {
  const scale = record.readFloatLE(SCALE_AT);
  return new Float32Array(valuesOf(record)).map((value) => value * scale);
}

/** The cosine of a unit vector and a record's. */
export function similarityTo(vector: Float32Array, record: Buffer): number {
  return Math.min(1, dot(vector, valuesOf(record)) * record.readFloatLE(SCALE_AT));
}

function dot(vector: Float32Array, values: Int8Array): number {
  let sum = 0;
  for (let at = 0; at < DIMENSIONS; at++) sum += vector[at]! * values[at]!;
  return sum;
}
