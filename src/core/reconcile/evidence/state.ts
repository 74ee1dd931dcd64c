import { isLight } from '../../language/parse/likeness';
import type { Statement } from '../../language/parse/statement';
import { contentOf, type Term } from '../../language/parse/word';
import { TIMES } from '../../language/words/changes';
import { isSameWord } from '../diff/align';

/** The words that say what is so now. Of a change, that leaves out its verb, its date and the old value. */
export function stateOf({ terms, change }: Statement): Term[] {
  const isStory = (term: Term): boolean =>
    change !== undefined &&
    (term === change.verb || change.from.includes(term) || (term.shape === 'plain' && TIMES.has(term.key)));
  return contentOf(terms).filter(
    (term) => change?.to.includes(term) || !(isStory(term) || isLight(term) || term.part === 'aside'),
  );
}

export function holds(terms: Term[], term: Term): boolean {
  return terms.some((other) => isSameWord(other, term));
}

/** The terms of `a` that `b` lacks. */
export function without(a: Term[], b: Term[]): Term[] {
  return a.filter((term) => !holds(b, term));
}

export function holdsAll(terms: Term[], wanted: Term[]): boolean {
  return wanted.every((term) => holds(terms, term));
}
