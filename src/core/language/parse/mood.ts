import { FUTURE_MARKS, HEDGES, PAST_MARKS, PRONOUNS, QUESTION_WORDS } from '../words/grammar';
import { isAuxiliary, isPastForm } from './verb';
import type { Term } from './word';

export type Time = 'past' | 'present' | 'future';

/** The words that make a text a question or a guess. A hedge in a later clause qualifies only that clause. */
export function doubtIn(text: string, terms: Term[]): string | undefined {
  if (/(?:\?[!?)"\s]{0,4}|(?:[吗呢]|[でま]すか)[.。]?)$/.test(text) || asks(terms)) return '?';
  const main = mainClause(terms);
  return terms.find((term, i) => {
    if (term.role !== 'content' || (term.shape !== 'plain' && (i > 0 || term.shape === 'code'))) return false;
    const isAfterthought = i >= terms.length - 2 && terms.slice(-3).some((last) => last.pause !== '');
    return (HEDGES.has(term.sense) || HEDGES.has(term.key)) && (i < 3 || main.includes(term) || isAfterthought);
  })?.text;
}

/** A question without its mark: "does the API listen on 4200". */
function asks(terms: Term[]): boolean {
  const [first, second] = terms;
  if (!first || !second || second.role === 'negation' || terms.some((term) => term.pause === '?')) return false;
  if (first.key === 'do') return !/^do$/i.test(first.text) || /^(?:we|i|you|they)$/.test(second.key);
  if (!QUESTION_WORDS.has(first.key) || /^be$/i.test(first.text)) return false;
  return isAuxiliary(first) ? second.key === 'the' || PRONOUNS.has(second.key) : isAuxiliary(second);
}

export function timeOf(terms: Term[]): Time {
  const main = mainClause(terms).filter((term) => term.shape === 'plain');
  if (main.some((term) => FUTURE_MARKS.has(term.sense))) return 'future';
  const { finite, verb } = main[0]?.clause ?? {};
  const isPast =
    finite !== undefined &&
    finite.role !== 'negation' &&
    (finite === verb ? isPastForm(finite) : /^(?:was|were|had|did)$/i.test(finite.text));
  return isPast || main.some((term) => PAST_MARKS.has(term.sense)) ? 'past' : 'present';
}

function mainClause(terms: Term[]): Term[] {
  const clause = terms.find((term) => term.part === 'verb' || term.part === 'object')?.clause;
  return terms.filter((term) => term.clause === clause && term.part !== 'aside' && term.part !== 'condition');
}
