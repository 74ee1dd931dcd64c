import { isInteraction } from '../../core/capture/inputs';
import { SoulError } from '../../core/errors';
import type { ObserveResult, Scope } from '../../core/memory';
import { CHUNK_SIZE, shortWrites } from '../background/short-writes';
import type { InteractionResult } from '../capture/interaction';
import type { Soul } from '../session';
import { gatherEvidence } from './evidence';
import { meetRules } from './followed-rules';
import { observeIn, type ObserveOptions } from './observe';
import { prepare, type Observation } from './prepare';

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
    if (end > start) yield await observeChunk(soul, inputs.slice(start, end), options);
    else {
      const { observeInteraction } = await import('../capture/interaction');
      yield [await observeInteraction(soul, inputs[end++], options).catch(asRefusal)];
    }
  }
}

async function observeChunk(soul: Soul, inputs: unknown[], options: ObserveOptions): Promise<BatchOutcome[]> {
  const { dryRun } = options;
  const prepared = inputs.map((input) =>
    input instanceof SoulError ? input : orRefusal(() => prepare(soul, input, options)),
  );
  const facts = soul.scopes.flatMap((scope) =>
    prepared.filter((fact): fact is Observation => !(fact instanceof SoulError) && fact.scope === scope),
  );
  const before = async (scope: Scope, next: Observation[]): Promise<void> => {
    await gatherEvidence(soul, scope, next, options);
    for (const fact of next) fact.rules = meetRules(soul, scope, fact);
  };
  const writes = shortWrites(soul, facts, { dryRun, before }, (tx, _, due) =>
    Array.from(due, (fact) => ({
      fact,
      outcome: orRefusal(() => ({ ...observeIn(soul, tx, fact), ...(dryRun && { changeId: null }) })),
    })),
  );
  const outcomes = new Map<Observation, BatchOutcome>();
  for await (const written of writes) for (const { fact, outcome } of written) outcomes.set(fact, outcome);
  return prepared.map((fact) => (fact instanceof SoulError ? fact : outcomes.get(fact)!));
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
