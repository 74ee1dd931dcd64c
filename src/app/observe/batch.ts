import { isInteraction } from '../../core/capture/inputs';
import { SoulError } from '../../core/errors';
import type { ObserveResult, Scope } from '../../core/memory';
import type { Transaction } from '../../store/log/transaction';
import type { InteractionResult } from '../capture/interaction';
import type { Soul } from '../session';
import { observeIn, type ObserveOptions } from './observe';
import { prepare, type Observation } from './prepare';

/** A long write would lose every race to short ones, and hold back its results. */
export const CHUNK_SIZE = 200;

export type BatchOutcome = ObserveResult | InteractionResult | SoulError;

/**
 * Observes facts and interactions in order, each as a change of its own, and yields their outcomes as they become
 * durable. A bad input, or an error in its place, is its own outcome and stops no other. A fault of the store is thrown.
 */
export async function* observeBatch(
  soul: Soul,
  inputs: unknown[],
  options: ObserveOptions = {},
): AsyncGenerator<BatchOutcome[]> {
  // A rehearsal is taken back as a whole, so later facts can see earlier ones only within a single chunk.
  const size = options.dryRun ? inputs.length : CHUNK_SIZE;
  for (let start = 0, end = 0; start < inputs.length; start = end) {
    while (end < Math.min(start + size, inputs.length) && !isInteraction(inputs[end])) end++;
    if (end > start) yield observeChunk(soul, inputs.slice(start, end), options);
    else {
      const { observeInteraction } = await import('../capture/interaction');
      yield [await observeInteraction(soul, inputs[end++], options).catch(asRefusal)];
    }
  }
}

function observeChunk(soul: Soul, inputs: unknown[], options: ObserveOptions): BatchOutcome[] {
  const facts = inputs.map((input) =>
    input instanceof SoulError ? input : orRefusal(() => prepare(soul, input, options)),
  );
  const outcomes = new Map(soul.scopes.flatMap((scope) => observeInScope(soul, scope, facts, options)));
  return facts.map((fact) => (fact instanceof SoulError ? fact : outcomes.get(fact)!));
}

function observeInScope(
  soul: Soul,
  scope: Scope,
  facts: (Observation | SoulError)[],
  { dryRun }: ObserveOptions,
): [Observation, BatchOutcome][] {
  const own = facts.filter((fact): fact is Observation => !(fact instanceof SoulError) && fact.scope === scope);
  if (own.length === 0) return [];
  const work = (tx: Transaction): [Observation, BatchOutcome][] =>
    own.map((fact) => [fact, orRefusal(() => ({ ...observeIn(soul, tx, fact), ...(dryRun && { changeId: null }) }))]);
  return dryRun ? soul.rehearse(scope, work) : soul.write(scope, work);
}

function orRefusal<Result>(work: () => Result): Result | SoulError {
  try {
    return work();
  } catch (error) {
    return asRefusal(error);
  }
}

function asRefusal(error: unknown): SoulError {
  if (error instanceof SoulError && ['invalid-input', 'not-found', 'refused'].includes(error.code)) return error;
  throw error;
}
