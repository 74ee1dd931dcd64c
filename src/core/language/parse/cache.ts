import { read, statementOf, type Reading, type Statement } from './statement';

/** A batch meets the same memories again and again. This many characters of them stay read. */
const CAPACITY = 100_000;

const readings = new Map<string, Reading>();
const statements = new WeakMap<Reading, Statement>();
let size = 0;

export function readingOf(content: string): Reading {
  let reading = readings.get(content);
  if (reading) return reading;
  if (size > CAPACITY) {
    readings.clear();
    size = 0;
  }
  readings.set(content, (reading = read(content)));
  size += content.length;
  return reading;
}

export function statementFor(reading: Reading): Statement {
  let statement = statements.get(reading);
  if (!statement) statements.set(reading, (statement = statementOf(reading)));
  return statement;
}

/** Nothing for code and long text, which are not parsed. */
export function statementIn(content: string): Statement | undefined {
  const reading = readingOf(content);
  return reading.form === 'statement' ? statementFor(reading) : undefined;
}
