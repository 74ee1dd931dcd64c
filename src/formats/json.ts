import { visit, type JSONPath, type JSONVisitor } from 'jsonc-parser';
import { FILE_LIMITS, hasMoreThan, tooLarge, tooMany } from './limits';
import { unreadable, type Rows } from './reading';

export interface JsonRow {
  line: number;
  value: unknown;
}

/** Both sides of a merge conflict hold whole rows, so they can be read as they stand. */
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?: |$)/;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined for a text that is not JSON. One that is past the limits is refused before any of it is built. */
export function tryJson(text: string, subject = 'It'): unknown {
  const { values, depth } = FILE_LIMITS.json;
  const isPlainlyWithin = text.length < values && ['[', '{'].every((bracket) => !hasMoreThan(depth / 2, bracket, text));
  if (!isPlainlyWithin && scan(text, subject)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The lines that may hold a row, trimmed, without splitting a whole large file at once. */
export function* linesOf(text: string): Generator<{ line: number; text: string; ended: boolean }> {
  for (let start = 0, line = 1; start < text.length; line++) {
    const newline = text.indexOf('\n', start);
    const end = newline === -1 ? text.length : newline;
    const trimmed = end === start ? '' : text.slice(start, end).trim();
    if (trimmed !== '' && !CONFLICT_MARKER.test(trimmed)) yield { line, text: trimmed, ended: newline !== -1 };
    start = end + 1;
  }
}

/**
 * The rows of a file that has one on each line, or all in an array. If the file is one object, `unwrap` gives the
 * rows that it holds, or undefined if it is a row itself.
 */
export function jsonRows(
  text: string,
  unwrap?: (object: Record<string, unknown>) => JsonRow[] | undefined,
): Rows<JsonRow> {
  if (!isDocument(text)) return jsonLines(text);
  const value = jsonDocument(text);
  if (Array.isArray(value)) return itemsOf(text, value);
  return (isRecord(value) ? unwrap?.(value) : undefined) ?? [{ line: 1, value }];
}

function* jsonLines(file: string): Rows<JsonRow> {
  for (const { line, text, ended } of linesOf(file)) {
    const value = tryJson(text, `Line ${line}`);
    if (value !== undefined) yield { line, value };
    else if (ended || !scan(text, `Line ${line}`)?.isCutShort) yield { line, message: 'not valid JSON' };
    else throw unreadable(`It is cut short, in the middle of line ${line}. Remove that line to import the rest.`);
  }
}

/** One JSON value that fills the file. */
export function jsonDocument(text: string, subject = 'It'): unknown {
  const value = tryJson(text, subject);
  if (value !== undefined) return value;
  // JSON.parse's own message quotes the file, which may hold a secret.
  const fault = scan(text, subject);
  if (fault?.isCutShort) throw unreadable(`${subject} is cut short: its JSON stops in the middle.`);
  throw unreadable(`${subject} is not valid JSON${fault ? ` at line ${fault.line}` : ''}.`);
}

/** The items of an array in a document, each with its line. `key` is the top-level property that holds the array. */
export function itemsOf(text: string, items: unknown[], key?: string): JsonRow[] {
  const lines = linesOfItems(text).get(key) ?? [];
  return items.map((value, index) => ({ line: lines[index] ?? 1, value }));
}

/** The lines on which the items of the top-level arrays start, by their property. A bare array has none. */
export function linesOfItems(text: string): Map<string | undefined, number[]> {
  const lines = new Map<string | undefined, number[]>();
  const depthOfItems = /^\s*\[/.test(text) ? 1 : 2;
  scan(text, 'It', (depth, line, pathOf) => {
    if (depth !== depthOfItems) return;
    const key = depth === 1 ? undefined : String(pathOf()[0]);
    if (!lines.get(key)?.push(line)) lines.set(key, [line]);
  });
  return lines;
}

class Fault extends Error {
  constructor(
    readonly line: number,
    readonly isCutShort: boolean,
  ) {
    super();
  }
}

/** Walks a text up to its first fault, and gives that. It builds nothing, so it can refuse what is past the limits. */
function scan(
  text: string,
  subject: string,
  onValue?: (depth: number, line: number, pathOf: () => JSONPath) => void,
): Fault | null {
  const limits = FILE_LIMITS.json;
  if (text.length > limits.bytes) throw tooLarge(`${subject} is`, limits.bytes, 'one JSON value');
  let [depth, values] = [0, 0];
  const count = (line: number, pathOf: () => JSONPath): void => {
    if (++values > limits.values) throw tooMany(subject, limits.values, 'JSON values');
    onValue?.(depth, line + 1, pathOf);
  };
  const open: JSONVisitor['onArrayBegin'] = (_offset, _length, line, _column, pathOf) => {
    count(line, pathOf);
    if (++depth > limits.depth) throw unreadable(`${subject} is nested over ${limits.depth} levels deep.`);
  };
  const close = (): void => void depth--;
  const visitor: JSONVisitor = {
    onObjectBegin: open,
    onArrayBegin: open,
    onObjectEnd: close,
    onArrayEnd: close,
    onLiteralValue: (_value, _offset, _length, line, _column, pathOf) => count(line, pathOf),
    onError: (_error, offset, length, line) => {
      const isAtEnd = text.slice(offset + length).trim() === '' && !/[\]}]/.test(text.charAt(offset));
      throw new Fault(line + 1, isAtEnd && depth > 0);
    },
  };
  try {
    visit(text, visitor, { disallowComments: true });
    return null;
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

/** Whether the file is one value spread over lines, or alone on one, as opposed to a value on each line. */
export function isDocument(text: string): boolean {
  const [first, second] = linesOf(text);
  if (!first || !/^[[{]/.test(first.text)) return false;
  if (!second) return true;
  if (tryJson(first.text) !== undefined) return false;
  // A first line that is no value by itself opens a document, or is a bad row above good ones.
  return /[[{]$/.test(first.text) || !isRecord(tryJson(second.text));
}
