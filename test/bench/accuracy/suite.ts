import { readFileSync } from 'node:fs';
import type { ObserveResult } from '../../../src/core/memory';
import type { Sandbox } from '../../support/soul';

export interface Scores {
  /** Each measure as a part of a whole. One with an empty whole does not apply to the file. */
  shares: Record<string, [part: number, whole: number]>;
  misses: object[];
}

/** Scores the rows of one file, on an empty project. */
export type Suite<Row> = (rows: Row[], box: Sandbox) => Scores | Promise<Scores>;

export function parseLines(text: string) {
  return text.split('\n').flatMap((line) => (line.trim() ? JSON.parse(line) : []));
}

export function readRows(file: string) {
  return parseLines(readFileSync(file, 'utf8'));
}

/** Observes facts through the built command, and says of each whether a memory of its own is active at the end. */
export function observeAll(
  box: Sandbox,
  inputs: object[],
  cwd = box.folder,
): (ObserveResult & { isActive: boolean })[] {
  const input = inputs.map((each) => JSON.stringify(each)).join('\n');
  const { status, stdout, stderr } = box.run(['observe', '--batch', '-', '--json'], { input, cwd });
  if (status !== 0) throw new Error(`soul observe ended with ${status}: ${stderr}`);
  // Without the models the command goes on by words and says so, which would pass for a bad score.
  if (box.env.SOUL_MEANING !== 'off' && /by words/.test(stderr)) throw new Error(stderr);
  const active = new Set(box.json(['list'], { cwd }).map(({ id }) => id));
  return parseLines(stdout).map((result) => ({
    ...result,
    isActive: result.action !== 'SKIPPED' && active.has(result.id),
  }));
}
