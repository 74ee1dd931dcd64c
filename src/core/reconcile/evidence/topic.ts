import { areCases, isLight, isNamed } from '../../language/parse/likeness';
import { isAdverb } from '../../language/parse/verb';
import { contentOf, type Term } from '../../language/parse/word';
import { isSameWord } from '../diff/align';
import { saidOnlyBy, type Contrast, type Side } from '../diff/contrast';
import type { Swap } from '../diff/difference';
import { continuesNoun } from '../diff/extra';

/**
 * Whether two texts speak of one thing. The judge cannot tell: to it, "The read timeout is 20" contradicts "The connect
 * timeout is 3". `values` are words that are expected to differ.
 */
export function haveOneSubject({ old, next, difference }: Contrast, values: Term[] = []): boolean {
  const withoutValues = (side: Side): Side => ({
    ...side,
    own: saidOnlyBy(side).filter((term) => !values.includes(term)),
  });
  const [was, is] = [withoutValues(old), withoutValues(next)];
  const eachHas = (test: (term: Term) => boolean): boolean => was.own.some(test) && is.own.some(test);
  const isAnother =
    was.own.some((a) => is.own.some((b) => areCases(a, b) || modifyOneNoun(a, was, b, is))) ||
    eachHas(({ part }) => part === 'condition') ||
    eachHas(({ part, preposition }) => part !== 'subject' && preposition?.key === 'for') ||
    eachHas((term) => term.part === 'subject' && isNamed(term)) ||
    difference.swaps.some((swap) => replacesSubject(swap, was, is)) ||
    narrowsSubject(was, is) ||
    narrowsSubject(is, was);
  return !isAnother && [was, is].some((side) => isMentionedWhole(side, values));
}

/** "The CPU request is", "The CPU limit is": other words in the same place of the subject. */
function replacesSubject({ from, to }: Swap, old: Side, next: Side): boolean {
  const isOwnSubject = (words: Term[], { own }: Side): boolean =>
    words.every((term) => term.part === 'subject' && own.includes(term));
  return (
    isOwnSubject(from, old) && isOwnSubject(to, next) && from[0]!.index === to[0]!.index && from.length === to.length
  );
}

/** "Read timeout" and "connect timeout". */
function modifyOneNoun(a: Term, old: Side, b: Term, next: Side): boolean {
  const [first, second] = [nounAfter(a, old), nounAfter(b, next)];
  return first !== undefined && second !== undefined && isSameWord(first, second);
}

function nounAfter({ index, part }: Term, { statement }: Side): Term | undefined {
  const noun = statement.terms[index + 1];
  return part !== 'verb' && continuesNoun(noun) ? noun : undefined;
}

/** The other text has the words of this one's subject or, for an order or a "we", of its object. */
function isMentionedWhole({ statement, own }: Side, values: Term[]): boolean {
  const words = contentOf(statement.terms).filter(
    (term) => !values.includes(term) && !isLight(term) && !isAdverb(term),
  );
  const main = words.filter(({ clause }) => clause === words[0]!.clause);
  const subject = main.filter(({ part }) => part === 'subject');
  const topic = subject.length > 0 ? subject : main.filter(({ part }) => part !== 'verb');
  const missing = topic.filter((term) => own.includes(term));
  return topic.length > 0 && 3 * missing.length <= topic.length && !missing.some(isNamed);
}

/** "The admin API" is not "the API". */
function narrowsSubject(side: Side, other: Side): boolean {
  const [head] = contentOf(other.statement.terms);
  return side.own.some((term) => {
    const noun = term.part === 'subject' && term.key !== 'new' ? nounAfter(term, side) : undefined;
    return noun?.part === 'subject' && head?.part === 'subject' && isSameWord(noun, head);
  });
}
