import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { flag, name, oneOf, parseForStorage } from '../../core/inputs';
import { scope as scopeInput } from '../../core/memory';
import { IMPORT_FORMATS, type ImportAction, type ImportFormat, type ImportResult } from '../../core/transfer';
import { findBlock } from '../../formats/markdown/managed-block';
import { readBytes, readFolder, type Reading } from '../../formats/read';
import { FILE_LIMITS, tooLarge } from '../../formats/limits';
import { unreadable } from '../../formats/reading';
import { explainingIo, unlessMissing } from '../../store/files';
import type { LongWork } from '../background/long-work';
import { rehearseSteps, runSteps, type Outcome, type Step } from '../background/short-writes';
import { requireScope } from '../catalog/catalog';
import { newChangeId } from '../history/recorder';
import type { Soul } from '../session';
import { admitAll, admitFact, admitMemory, firstOf, type Admitted } from './check-rows';
import { factSteps } from './import-facts';
import { memorySteps } from './import-memories';
import { isImported, sourceFile } from './sources';

export type { Outcome };

const importInput = z.object({
  format: oneOf(IMPORT_FORMATS).optional(),
  /** These two put every row in one place, whatever the file says. */
  domain: name.optional(),
  scope: scopeInput.optional(),
  dryRun: flag.optional(),
});

type ImportOptions = z.output<typeof importInput>;

export interface ImportReport extends ImportResult {
  /** What became of each row. */
  outcomes: Outcome[];
}

interface Plan extends Omit<Admitted<unknown>, 'rows'> {
  format: ImportFormat;
  steps: Step[];
}

const NOTHING: Record<ImportFormat, string> = {
  jsonl: 'It is an export with no memories in it.',
  markdown: "It has no statements: only headings, comments, front matter or Soul's own block.",
  soul: 'This soul has no semantic, episodic, procedural or social entries.',
  'server-memory': 'It has no entities or relations.',
  mem0: 'Its list is empty, or all that it holds is deleted.',
};

/**
 * Brings a file, or a soul's folder, in as one change. Work that is cancelled or killed keeps what it has written:
 * it can be undone, or finished by importing again.
 */
export async function importFile(soul: Soul, file: string, input: unknown, work: LongWork = {}): Promise<ImportReport> {
  const options = parseForStorage(importInput, input);
  if (options.scope) requireScope(soul, options.scope);
  const { steps, format, problems, redacted } = await planImport(soul, file, options, work).catch((error: unknown) => {
    if (!(error instanceof SoulError) || error.code !== 'invalid-input') throw error;
    throw new SoulError('invalid-input', `Cannot import ${path.basename(file)}. ${error.message}`, { cause: error });
  });

  const draft = { kind: 'imported', id: newChangeId(), reason: path.basename(file) } as const;
  const { outcomes, wrote } = await (options.dryRun ? rehearseSteps : runSteps)(soul, steps, draft, work);
  const count = (wanted: ImportAction): number => outcomes.filter(({ action }) => action === wanted).length;
  return {
    format,
    created: count('created'),
    skipped: count('skipped'),
    merged: count('merged'),
    flagged: outcomes.filter(({ flagged }) => flagged).length,
    retired: count('retired'),
    redacted,
    problems,
    changeId: wrote && !options.dryRun ? draft.id : null,
    outcomes,
  };
}

async function planImport(soul: Soul, file: string, options: ImportOptions, work: LongWork): Promise<Plan> {
  const reading = explainingIo(`read ${file}`, () => read(file, options.format));
  const { format } = reading;
  const refuseEmpty = ({ rows, problems }: Admitted<unknown>): void => {
    if (rows.length > 0) return;
    throw unreadable(problems.length > 0 ? `No row of it reads as ${format}. ${firstOf(problems)}` : NOTHING[format]);
  };

  /** What Soul itself wrote may rightly hold nothing to import, and a script that imports it should carry on. */
  const nothing: Plan = { format, steps: [], redacted: 0, problems: [{ line: 1, message: NOTHING[format] }] };

  if (reading.format === 'jsonl' || reading.format === 'soul') {
    const admitted = await admitAll(reading.rows, admitMemory, work);
    if (format === 'jsonl' && isEmpty(admitted)) return nothing;
    refuseEmpty(admitted);
    return { ...admitted, format, steps: memorySteps(soul, admitted.rows, reading.format, options) };
  }
  const admitted = await admitAll(reading.rows, admitFact, work);
  const scope = options.scope ?? soul.scopes[0];
  const source = sourceFile(
    soul,
    realpathSync.native(file),
    reading.format === 'markdown' ? reading.text : null,
    scope,
  );
  // A rule file from which the last rule was removed has that removal to bring in.
  const isEmptied = source.text !== null && isEmpty(admitted) && isImported(soul, scope, source);
  if (!isEmptied && isEmpty(admitted) && findBlock(source.text?.lines ?? [])) return nothing;
  if (!isEmptied) refuseEmpty(admitted);
  return { ...admitted, format, steps: await factSteps(soul, admitted.rows, source, { ...options, scope }, work) };
}

function isEmpty({ rows, problems }: Admitted<unknown>): boolean {
  return rows.length + problems.length === 0;
}

function read(file: string, format: ImportFormat | undefined): Reading {
  const options = { name: path.basename(file), format, now: new Date().toISOString() };
  const stats = unlessMissing(() => statSync(file));
  if (!stats) throw unreadable(`There is no such file in ${path.dirname(file)}.`);
  if (stats.isDirectory()) return readFolder(file, options);
  if (!stats.isFile()) throw unreadable('It is not a regular file. Save it to one first.');
  if (stats.size > FILE_LIMITS.bytes) throw tooLarge('It is', FILE_LIMITS.bytes);
  return readBytes(readFileSync(file), options);
}
