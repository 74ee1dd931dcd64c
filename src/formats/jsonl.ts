import * as z from 'zod';
import { memoryId, scope, storedDecision, storedMemory } from '../core/memory';
import { isRecord, jsonRows } from './json';
import {
  isProblem,
  isTombstone,
  problemOf,
  unreadable,
  type FileMemory,
  type Rows,
  type Tombstone,
  type WholeMemory,
} from './reading';
import { time } from './times';

/** Fields may be added within a version, since readers ignore those they do not know. */
const HEADER = { format: 'soul-memory', version: 1 };

/** The order of these fields is their order in an export. */
const wholeMemory = storedMemory.extend({
  // The limits of these texts are applied with their redaction, to the rows of every format.
  content: z.string(),
  scope: scope.default('project'),
  conflicts: z.array(z.object({ with: memoryId, reason: z.string(), kept: z.boolean(), at: time })).default([]),
  confirmed: z.boolean().optional(),
  createdAt: time,
  updatedAt: time,
  decision: storedDecision
    .extend({ resolvedAt: time.nullable().default(null) })
    .nullable()
    .default(null),
  // `soul list --json` gives where an anchor is and not its text, without which it cannot be followed.
  anchor: z.preprocess(
    (given) => (isRecord(given) && 'state' in given && !('text' in given) ? null : given),
    storedMemory.shape.anchor,
  ),
});

/** A row that does not say whether a person confirmed it is taken at its origin. */
const importedMemory = wholeMemory.transform((row) => ({ ...row, confirmed: row.confirmed ?? row.origin !== 'agent' }));

const tombstone = z.object({ id: memoryId, status: z.literal('deleted'), createdAt: time, updatedAt: time });

export function isJsonlRow(row: Record<string, unknown>): boolean {
  return row.format === HEADER.format || (memoryId.safeParse(row.id).success && 'updatedAt' in row && 'status' in row);
}

export function isJsonlExport(text: string): boolean {
  return text.slice(0, 500).includes(`"${HEADER.format}"`);
}

export function writeJsonl(memories: readonly (WholeMemory | Tombstone)[]): string {
  const rows = memories.map((memory) => (isTombstone(memory) ? tombstone : wholeMemory).parse(memory));
  return [HEADER, ...rows].map((row) => `${oneLine(row)}\n`).join('');
}

/** JSON leaves these as they are, but editors and other tools take them for line ends. */
function oneLine(row: object): string {
  return JSON.stringify(row).replace(
    /[\u0085\u2028\u2029]/g,
    (end) => `\\u${end.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function* readJsonl(text: string): Rows<FileMemory> {
  for (const row of jsonRows(text)) {
    if (isProblem(row)) yield row;
    else if (isRecord(row.value) && row.value.format === HEADER.format) checkVersion(row.value.version);
    else {
      const isBare = isRecord(row.value) && row.value.status === 'deleted' && !row.value.content;
      const { data, error } = (isBare ? tombstone : importedMemory).safeParse(row.value);
      yield error ? problemOf(row.line, error) : { line: row.line, memory: data };
    }
  }
}

function checkVersion(version: unknown): void {
  if (version === HEADER.version) return;
  const found = typeof version === 'number' ? `version ${version}` : 'an unknown version';
  throw unreadable(`It is in ${found} of Soul's format, and this Soul reads version ${HEADER.version}. Update Soul.`);
}
