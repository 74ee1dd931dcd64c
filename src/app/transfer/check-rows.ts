import * as z from 'zod';
import { MAX_ANCHOR_CHARACTERS } from '../../core/anchors/anchor';
import { SoulError } from '../../core/errors';
import { cleanText, LIMITS, name, optionalText, parseForStorage, text } from '../../core/inputs';
import type { Problem } from '../../core/transfer';
import { isProblem, isTombstone, type FileFact, type FileMemory, type Rows } from '../../formats/reading';
import { pacer, type LongWork } from '../background/long-work';

// A file's text passes the same limits, cleaning and redaction as text that is typed.

export interface Admitted<Row> {
  rows: Row[];
  problems: Problem[];
  redacted: number;
}

/** Past this a file is not what it was taken for, and listing its faults would only take long. */
const MAX_PROBLEMS = 10_000;

const factTexts = z.object({
  content: text(LIMITS.memory),
  domain: name.optional(),
  heading: optionalText(LIMITS.query).optional(),
  paths: z.array(text(LIMITS.query)).optional(),
});

const note = optionalText(LIMITS.memory);
const verbatim = z.string().max(2 * MAX_ANCHOR_CHARACTERS, 'is too long');
const memoryTexts = factTexts.extend({
  emotion: optionalText(LIMITS.name).optional(),
  project: optionalText(LIMITS.query).optional(),
  branch: optionalText(LIMITS.query).optional(),
  conflicts: z.array(z.looseObject({ reason: note })),
  decision: z
    .looseObject({
      context: note.nullable(),
      outcome: note.nullable(),
      entities: z.array(note),
      lessons: z.array(note),
    })
    .optional(),
  anchor: z.looseObject({ text: verbatim }).optional(),
});

type Admit<Row> = (row: Row) => { row: Row; redacted: number };

export const admitFact: Admit<FileFact> = (fact) => {
  const { redacted, ...texts } = parseForStorage(factTexts, fact);
  const identity = fact.identity && cleanText(fact.identity);
  const parts = fact.parts?.map((part) => admitFact(part).row);
  return { row: { ...fact, ...texts, identity, parts }, redacted };
};

export const admitMemory: Admit<FileMemory> = (row) => {
  if (isTombstone(row.memory)) return { row, redacted: 0 };
  const { redacted, ...texts } = parseForStorage(memoryTexts, row.memory);
  return { row: { ...row, memory: Object.assign({ ...row.memory }, texts) }, redacted };
};

/** Draws every row from a reader, so that a file that is refused halfway is refused before anything is written. */
export async function admitAll<Row extends { line: number }>(
  rows: Rows<Row>,
  admit: Admit<Row>,
  { signal }: LongWork,
): Promise<Admitted<Row>> {
  const pause = pacer({ signal });
  const all: Admitted<Row> = { rows: [], problems: [], redacted: 0 };
  for (const row of rows) {
    await pause(0, 0);
    if (isProblem(row)) all.problems.push(row);
    else {
      try {
        const admitted = admit(row);
        all.rows.push(admitted.row);
        all.redacted += admitted.redacted;
      } catch (error) {
        if (!(error instanceof SoulError)) throw error;
        all.problems.push({ line: row.line, message: error.message.replace(/\.$/, '') });
      }
    }
    if (all.problems.length > MAX_PROBLEMS) {
      const limit = MAX_PROBLEMS.toLocaleString('en');
      throw new SoulError('invalid-input', `It has over ${limit} bad rows. ${firstOf(all.problems)}`);
    }
  }
  return all;
}

export function firstOf([problem]: Problem[]): string {
  return problem ? `Line ${problem.line}: ${problem.message}.` : '';
}
