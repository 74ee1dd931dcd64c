import { resolve } from 'node:path';
import { observeBatch, type BatchOutcome } from '../../app/observe/batch';
import { batchInputs } from '../../app/transfer/read-batch';
import { readText, readTextFile } from '../../app/transfer/read-text';
import { SoulError } from '../../core/errors';
import { parseInput } from '../../core/inputs';
import { observeInput } from '../../core/memory';
import type { Call } from '../command';
import type { Line } from '../output';
import { counted, DRY_RUN, resultLines } from '../show';
import { interactionLines } from './observe-interaction';

const MAX_BYTES = 200 * 2 ** 20;

type LineResult = Exclude<BatchOutcome, SoulError> | { line: number; error: string };

/** Gives one result for each line that is not blank, in order. A bad line stops no other, and makes the status 2. */
export async function observeLines({ soul, options, out, terminal }: Call): Promise<number> {
  const { batch, dryRun, ...given } = options;
  const defaults = parseInput(observeInput.omit({ content: true }), given);
  const file = String(batch);
  const cwd = terminal.cwd();
  const text = await (file === '-'
    ? readText(terminal.stdin, 'Standard input', MAX_BYTES)
    : readTextFile(resolve(cwd, file), MAX_BYTES));
  const lines = batchInputs(text, defaults);

  const progress = out.progress('Observed');
  let done = 0;
  let bad = 0;
  const inputs = lines.map(({ input }) => input);
  for await (const outcomes of observeBatch(soul, inputs, { dryRun: dryRun === true, cwd })) {
    const results = outcomes.map((outcome): LineResult => {
      const { line } = lines[done++]!;
      return outcome instanceof SoulError ? { line, error: outcome.message } : outcome;
    });
    for (const warning of results.flatMap((result) => ('warnings' in result ? result.warnings : []))) out.warn(warning);
    out.results(results, linesOf);
    bad += results.filter((result) => 'error' in result).length;
    if (done < lines.length) progress(done, lines.length);
  }
  if (dryRun) out.note(DRY_RUN);
  if (bad > 0) out.error(`${counted(bad, 'line')} of ${lines.length} could not be stored.`);
  return bad > 0 ? 2 : 0;
}

function linesOf(result: LineResult): Line[] {
  if ('error' in result) return [`ERROR line ${result.line}: ${result.error}`];
  return 'action' in result ? resultLines(result) : interactionLines(result);
}
