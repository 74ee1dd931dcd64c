import { CONDITIONS } from '../../language/words/grammar';
import { QUALIFIERS, SCOPE_NOUNS } from '../../language/words/nouns';
import type { Difference, Swap } from '../diff/difference';
import { isCitation } from '../evidence/reference';
import { finding, type Finding } from '../finding';
import { arrow } from '../reasons';

/** "Use Redis for caching", then "Use Redis for rate limiting". Also staging and production, or issues 412 and 977. */
export function anotherQualifier(difference: Difference): Finding | undefined {
  const swap = difference.swaps.find((each) => isCitation(each, difference.old) || isQualifier(each, difference));
  return swap && finding('apart', `another case: ${arrow(difference, swap)}`);
}

function isQualifier(swap: Swap, { old, swaps }: Difference): boolean {
  const { from, to, likeness } = swap;
  const [first, after] = [from[0]!, old.terms[from.at(-1)!.index + 1]];
  if (likeness === 'numbers' || first.role !== 'content') return false;
  // "Before" against "after" turns one condition round, where other words make it another.
  if (first.part === 'condition' || to[0]!.part === 'condition')
    return likeness !== 'opposites' || !CONDITIONS.has(first.sense);
  // With another value changed too, "on Linux" and "on Windows" say where each holds.
  if (likeness === 'kin' && first.preposition?.sense === 'in' && swap !== swaps[0]) return true;

  const isScope = after?.pause === '' && SCOPE_NOUNS.has(after.sense) && likeness !== 'rivals';
  const isListed = [from, to].every((side) => side.some(({ sense }) => QUALIFIERS.has(sense)));
  return first.part === 'adjunct' && (first.preposition?.sense === 'for' || isScope || isListed);
}
