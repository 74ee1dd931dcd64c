import { isLight } from '../../language/parse/likeness';
import { contentOf, type Term } from '../../language/parse/word';
import { ADDITIVE_MARKS, PRESENT_MARKS } from '../../language/words/grammar';
import type { WordSet } from '../../language/words/lexicon';
import { commonCount, type Difference } from '../diff/difference';
import { extraOf, isRemark } from '../diff/extra';
import { finding, type Finding } from '../finding';
import { quote } from '../reasons';

/**
 * A contradiction supersedes only if the two texts are otherwise about the same. If the new one is narrower, or the
 * old one says something more that would go with it, a person decides.
 */
export function contradiction(difference: Difference, isClear: boolean, reason: string): Finding {
  const { old, next } = difference;
  const narrowing = difference.added.filter((run) => weightOf([run]) > 0 && !isRemark(extraOf(run, next)));
  const leftOver = difference.dropped.filter((run) => weightOf([run]) > 0 && run[0]!.part !== 'aside');

  const ownWords = Math.min(weightOf(difference.added), weightOf(difference.dropped));
  if (ownWords > 0 && ownWords * 2 >= commonCount(difference))
    return finding('apart', 'each says something of its own');
  if (narrowing.length > 0)
    return finding('conflicts', `${reason}, but only the new one says ${quote(next, narrowing)}`);
  if (leftOver.length > 0) return finding('conflicts', `${reason}, but the old one also says ${quote(old, leftOver)}`);
  const isProposal =
    isNewIn(difference, { has: (key) => key === 'should' }) &&
    next.terms.some((term) => term.part === 'subject' && term.role === 'content');
  if (isProposal) return finding('conflicts', `${reason}, but the new one only says “should”`);
  // "A test fails on Windows" need not be about the same test.
  const isIndefinite = [old, next].every(
    ({ terms }) =>
      /^an?$/.test(terms[0]!.key) && terms[1]?.shape === 'plain' && !terms.some(({ sense }) => sense === 'must'),
  );
  return finding(isClear && !isIndefinite ? 'supersedes' : 'conflicts', reason);
}

/** How many words of these runs say something. */
export function weightOf(runs: Term[][]): number {
  return runs.flatMap(contentOf).filter((term) => !isLight(term)).length;
}

/** "The API also listens on port 4200". */
export function addsAnother(difference: Difference): boolean {
  return isNewIn(difference, ADDITIVE_MARKS);
}

/** "Bob is now the release manager". */
export function saysNow({ next }: Difference): boolean {
  return next.terms.some((term) => PRESENT_MARKS.has(term.key));
}

function isNewIn({ old, next }: Difference, marks: WordSet): boolean {
  const count = (terms: Term[]): number => terms.filter((term) => marks.has(term.key) || marks.has(term.sense)).length;
  return count(next.terms) > count(old.terms);
}
