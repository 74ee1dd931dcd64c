import { crc32 } from 'node:zlib';
import type { Op } from './transaction';

/** Ends a log. What follows is in the next generation's log, which has this id, under this schema. */
export interface Seal {
  next: string;
  schema: number;
}

export interface LogRecord {
  seq: number;
  id: string;
  /** The record that this one follows, so that a race's loser can never stand in for a damaged winner. */
  prev: string;
  ops: Op[];
  seal?: Seal;
  /** The id that ties the log to its snapshot. It comes last, and so also marks a record that was written whole. */
  log: string;
}

const NEWLINE = 0x0a;
const CRC_LENGTH = 8;
const WHOLE_ENDING = /"log":"[^"]{12}"\}$/;

/** The leading newline fences off a record that a crash left half written. */
export function encodeRecord({ log, ...rest }: LogRecord): Buffer {
  const json = JSON.stringify({ ...rest, log });
  return Buffer.from(`\n${checksum(json)} ${json}\n`);
}

/** `torn` is a write that never finished, and so was never acknowledged. `damaged` was whole once. */
export function decodeRecord(line: Buffer): LogRecord | 'torn' | 'damaged' {
  const json = line.subarray(CRC_LENGTH + 1);
  if (json.length > 0 && line.toString('latin1', 0, CRC_LENGTH) === checksum(json)) {
    return JSON.parse(json.toString()) as LogRecord;
  }
  return WHOLE_ENDING.test(line.subarray(-32).toString('latin1').trimEnd()) ? 'damaged' : 'torn';
}

/** The lines that are not empty, each with the offset at which it starts. Only the last can be unterminated. */
export function* linesOf(bytes: Buffer): Generator<{ line: Buffer; start: number; terminated: boolean }> {
  for (let start = 0; start < bytes.length;) {
    const found = bytes.indexOf(NEWLINE, start);
    const end = found === -1 ? bytes.length : found;
    if (end > start) yield { line: bytes.subarray(start, end), start, terminated: found !== -1 };
    start = end + 1;
  }
}

function checksum(json: string | Buffer): string {
  return crc32(json).toString(16).padStart(CRC_LENGTH, '0');
}
