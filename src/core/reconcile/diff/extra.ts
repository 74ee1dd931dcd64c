import type { Statement } from '../../language/parse/statement';
import { isVerb } from '../../language/parse/verb';
import { contentOf, type Term } from '../../language/parse/word';
import { CONDITIONS, CONJUNCTIONS, LIMITS } from '../../language/words/grammar';

/** A run of words that only one of two statements has, with what stands around it. */
export interface Extra {
  words: Term[];
  first: Term;
  last: Term;
  /** Its first content word. */
  head: Term;
  /** The nearest words on either side that are no fillers. */
  before: Term | undefined;
  after: Term | undefined;
  /** Punctuation stands before it. */
  isSetOff: boolean;
  /** The sentence runs on after it, with no punctuation. */
  runsOn: boolean;
  terms: Term[];
}

export function extraOf(words: Term[], { terms }: Statement): Extra {
  const [first, last] = [words[0]!, words.at(-1)!];
  const before = terms.findLast((term) => term.index < first.index && term.role !== 'filler');
  const after = terms.find((term) => term.index > last.index && term.role !== 'filler');
  const hasPause = (from: Term, to: Term): boolean =>
    terms.slice(from.index + 1, to.index + 1).some(({ pause }) => pause !== '');
  const isSetOff = before !== undefined && hasPause(before, first);
  const runsOn = after !== undefined && !hasPause(last, after);
  return { words, first, last, head: contentOf(words)[0]!, before, after, isSetOff, runsOn, terms };
}

/** A further clause, item or reason, which leaves the rest of the text as true as it was. */
export function isRemark({ first, last, before, isSetOff, terms }: Extra): boolean {
  if (first.part === 'aside') return true;
  if (CONDITIONS.has(first.sense) || LIMITS.has(first.sense)) return false;
  if ([first, last, before].some((term) => term && CONJUNCTIONS.has(term.sense))) return true;
  const closing = terms[last.index + 1]?.pause;
  if (!before) return closing === '.';
  // The first item of a list stands before a comma too, but not right after a noun.
  const followsNoun =
    before.role === 'content' &&
    before.index === first.index - 1 &&
    first.role === 'content' &&
    (before.part === first.part || (first.shape === 'name' && before.index === 0 && !isVerb(before)));
  return isSetOff || (closing === ',' && !followsNoun && first.part !== 'condition' && first.part !== 'subject');
}

/** The term goes on with the noun phrase that the word before it is in. */
export function continuesNoun(term: Term | undefined): boolean {
  return term?.role === 'content' && term.pause === '' && term.shape !== 'number' && !CONDITIONS.has(term.sense);
}
