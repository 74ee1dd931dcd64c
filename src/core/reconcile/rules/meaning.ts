import { isNamed, isNumeric } from '../../language/parse/likeness';
import type { Difference } from '../diff/difference';
import type { Judgement } from '../evidence/evidence';
import { keepsRoles } from '../evidence/roles';
import { finding, type Finding } from '../finding';

/** Asks the judge about the old text as the premise (`forward`), or the new. Nothing if it has no answer. */
export type Ask = (direction: 'forward' | 'backward') => Judgement | undefined;

const SURE = 0.9;

/** "The importer skips blank lines", then "The importer ignores empty rows". */
export function sameMeaning(difference: Difference, ask: Ask): Finding | undefined {
  const { added, dropped, swaps, flipped } = difference;
  const own = [...added, ...dropped, ...swaps.flatMap(({ from, to }) => [from, to])].flat();
  if (own.some((term) => isNamed(term) || isNumeric(term)) || flipped.length > 0 || !keepsRoles(difference))
    return undefined;
  const isImplied = (['forward', 'backward'] as const).every((direction) => (ask(direction)?.entailment ?? 0) >= SURE);
  return isImplied ? finding('restates', 'the same in other words: each text implies the other') : undefined;
}
