import { areCases, isLight, isNamed } from '../../language/parse/likeness';
import { isAdverb } from '../../language/parse/verb';
import { contentOf, type Term } from '../../language/parse/word';
import { isSameWord } from '../diff/align';
import { saidOnlyBy, type Contrast, type Side } from '../diff/contrast';
import { continuesNoun } from '../diff/extra';

/**
 * Whether two texts speak of one thing. The judge cannot tell: to it, "The read timeout is 20" contradicts "The connect
 * timeout is 3". `values` are words that are expected to differ.
 */
export function haveOneSubject({ old, next, difference }: Contrast, values: Term[] = []): boolean {
  const [was, is] = [old, next].map((side) => ({
    ...side,
    own: saidOnlyBy(side).filter((term) => !values.includes(term)),
  })) as [Side, Side];
  if (was.own.some((a) => is.own.some((b) => areCases(a, b) || modifyOneNoun(a, was, b, is)))) return false;
  if ([was, is].every(({ own }) => own.some((term) => term.part === 'condition'))) return false;
  if ([was, is].every(({ own }) => own.some((term) => term.part === 'subject' && isNamed(term)))) return false;
  const isOwnSubject = (words: Term[], { own }: Side): boolean =>
    words.every((term) => term.part === 'subject' && own.includes(term));
  if (
    difference.swaps.some(
      ({ from, to }) =>
        isOwnSubject(from, was) && isOwnSubject(to, is) && from[0]!.index === to[0]!.index && from.length === to.length,
    )
  )
    return false;
  const hasOwnCase = ({ own }: Side): boolean =>
    own.some(({ preposition, part }) => part !== 'subject' && preposition?.key === 'for');
  if ([was, is].every(hasOwnCase) || narrowsSubject(was, is) || narrowsSubject(is, was)) return false;
  return [was, is].some((side) => isMentionedWhole(side, values));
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
  return topic.length > 0 && 3 * missing.length <= topic.length - 1 + 1 && !missing.some(isNamed);
}

/** "The admin API" is not "the API". */
function narrowsSubject(side: Side, other: Side): boolean {
  const [head] = contentOf(other.statement.terms);
  return side.own.some((term) => {
    const noun = term.part === 'subject' && term.key !== 'new' ? nounAfter(term, side) : undefined;
    return noun?.part === 'subject' && head?.part === 'subject' && isSameWord(noun, head);
  });
}
