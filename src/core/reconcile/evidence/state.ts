import { isLight } from '../../language/parse/likeness';
import type { Statement } from '../../language/parse/statement';
import { contentOf, type Term, type Word } from '../../language/parse/word';
import { wordKey } from '../../language/tokenize';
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

/** The keys of a word's parts: `per-key`, `nudge_interval` and `nudgeInterval` each have two. */
export function keysOfParts({ text, key }: Word): string[] {
  const parts = text.split(/[-_]|(?<=[a-z])(?=[A-Z][a-z])/).filter(Boolean);
  return parts.length > 1 ? parts.map((part) => wordKey(part.toLowerCase())) : [key];
}

/** Whether a statement has the parts of a compound as words of their own: "per key" for "per-key". */
export function isSpeltOutIn({ terms }: Statement, compound: Word): boolean {
  const keys = keysOfParts(compound);
  return keys.length > 1 && terms.some((_, i) => keys.every((key, n) => terms[i + n]?.key === key));
}
