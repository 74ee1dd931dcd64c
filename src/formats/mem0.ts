import type { Problem } from '../core/transfer';
import { isRecord, itemsOf, jsonRows, type JsonRow } from './json';
import { isProblem, type FileFact, type Rows } from './reading';
import { NOT_A_TIME, utcOf } from './times';

const LISTS = ['results', 'memories', 'data'];
const TEXTS = ['memory', 'text', 'content'];
const OWNERS = ['user_id', 'agent_id'];

export function isMem0Row(value: Record<string, unknown>): boolean {
  return LISTS.some((key) => Array.isArray(value[key])) || textOf(value) !== undefined;
}

export function* readMem0(text: string, now: string): Rows<FileFact> {
  const rows = [...jsonRows(text, (object) => listIn(text, object))];
  // mem0 words a fact without its subject ("Likes tea"), so the facts of two people, or two agents, would merge or clash.
  const owners = OWNERS.map((key) => ({ key, names: new Set<unknown>() }));
  for (const row of rows) {
    if (fieldOf(row, 'state') === 'deleted') continue;
    for (const { key, names } of owners) if (fieldOf(row, key)) names.add(fieldOf(row, key));
  }
  const shared = owners.filter(({ names }) => names.size > 1);

  for (const row of rows) {
    if (isProblem(row)) yield row;
    else if (fieldOf(row, 'state') !== 'deleted') {
      const owner = shared.map(({ key }) => fieldOf(row, key)).filter((name) => typeof name === 'string' && name);
      yield* factOf(row, owner.join(', '), now);
    }
  }
}

function factOf(row: JsonRow, owner: string, now: string): Rows<FileFact> {
  const { line, value } = row;
  const said = typeof value === 'string' ? value : isRecord(value) ? textOf(value) : undefined;
  if (said === undefined) return [{ line, message: 'no text in "memory", "text" or "content"' }];
  if (hasExpired(fieldOf(row, 'expiration_date'), now)) return [{ line, message: 'expired, so it is left out' }];

  const written = fieldOf(row, 'created_at') || null;
  const createdAt = utcOf(written);
  const fact: FileFact = { line, type: 'semantic', content: owner ? `${owner}: ${said}` : said };
  if (createdAt !== null) return [{ ...fact, createdAt }];
  return written === null ? [fact] : [{ line, message: `created_at: ${NOT_A_TIME}; dated today` }, fact];
}

/** A memory that expires on a day holds until that day's end. */
function hasExpired(expiry: unknown, now: string): boolean {
  const isDay = typeof expiry === 'string' && /^\d{4}-\d\d-\d\d$/.test(expiry);
  return (utcOf(isDay ? `${expiry}T23:59:59` : expiry) ?? now) < now;
}

function listIn(text: string, object: Record<string, unknown>): JsonRow[] | undefined {
  const key = LISTS.find((list) => Array.isArray(object[list]));
  return key === undefined ? undefined : itemsOf(text, object[key] as unknown[], key);
}

/** The TypeScript client writes the same fields in camel case. */
function fieldOf(row: JsonRow | Problem, key: string): unknown {
  if (isProblem(row) || !isRecord(row.value)) return undefined;
  return row.value[key] ?? row.value[key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase())];
}

function textOf(fields: Record<string, unknown>): string | undefined {
  return TEXTS.map((key) => fields[key]).find((text): text is string => typeof text === 'string' && text.trim() !== '');
}
