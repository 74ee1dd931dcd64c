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

const DATE = String.raw`\d{4}-\d\d(?:-\d\d)?|(?:\d\d? )?(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]* (?:\d\d?, )?\d{4}|(?:19|20)\d\d\b`;
const DATING = new RegExp(
  String.raw`(?:^|[(\[]|\b(?:as of|as at|since|updated|checked|measured|verified):? )(?:on |in )?(${DATE})`,
  'i',
);

/** The date on which a text says that it held: "(as of 2026-05-01)", "May 2026: …". */
export function dateOf(text: string): number | undefined {
  const date = DATING.exec(text)?.[1];
  return date ? Date.parse(/^\d{4}/.test(date) ? date : `${date} UTC`) : undefined;
}
