import { isLight } from '../../language/parse/likeness';
import type { Statement } from '../../language/parse/statement';
import { isAdverb } from '../../language/parse/verb';
import type { Term } from '../../language/parse/word';
import { CONJUNCTIONS } from '../../language/words/grammar';
import type { Difference } from '../diff/difference';
import { finding, type Finding } from '../finding';
import { arrow, quote } from '../reasons';

/** "The auth service is written in Go", then "The billing service is written in Go". */
export function anotherSubject(difference: Difference): Finding | undefined {
  const { old, next, swaps, added, dropped, shared } = difference;
  const swap = swaps.find(({ from, to }) => from.some(isOfSubject) || to.some(isOfSubject));
  if (swap) return finding('apart', `another subject: ${arrow(difference, swap)}`);

  const [inNew, inOld] = [narrowingOf(next, added, difference), narrowingOf(old, dropped, difference)];
  // A longer form of the command that a label gives is the same entry.
  const isInSharedSpan = shared.some(([, { span }]) => span >= 0 && span === inNew?.[0]!.span);
  if (isInSharedSpan && added.length + dropped.length === 1) return undefined;
  const words = inNew ? quote(next, [inNew]) : inOld && quote(old, [inOld]);
  return words === undefined ? undefined : finding('apart', `another subject: only one is about ${words}`);
}

function isOfSubject(term: Term): boolean {
  return term.part === 'subject' && term.role === 'content' && !isLight(term) && !isAdverb(term);
}

/** Words that only one text has in its first subject: "the admin API" for "the API". */
function narrowingOf({ terms }: Statement, runs: Term[][], { shared }: Difference): Term[] | undefined {
  const common = new Set(shared.flat());
  const predicateAt = terms.findIndex(({ part }) => part === 'verb' || part === 'object');
  const isSpokenOf = ({ clause, index }: Term): boolean =>
    terms.some((term) => common.has(term) && term.index > index && (term.clause === clause || !clause.verb));
  return runs
    .filter((run) => !widensOrGlosses(run))
    .map((run) => run.filter((term) => isOfSubject(term) && term.index < predicateAt && isSpokenOf(term)))
    .find((run) => run.length > 0);
}

/** "Priya and Tom" and "Priya, our lead" are still about Priya. "Paris, Texas" is not about Paris. */
function widensOrGlosses(run: Term[]): boolean {
  return run.some(({ sense }) => CONJUNCTIONS.has(sense)) || (run[0]!.pause === ',' && run[0]!.shape !== 'name');
}
