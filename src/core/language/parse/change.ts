import {
  CHANGE_FROM,
  CHANGE_TO,
  CHANGES,
  ENDS,
  FOREIGN_CHANGES,
  FORMERLY,
  JOINS,
  REPLACE_WITH,
  REPLACES,
  TIMES,
} from '../words/changes';
import { CONDITIONS, CONJUNCTIONS, PREPOSITIONS, REASONS } from '../words/grammar';
import type { WordSet } from '../words/lexicon';
import { likenessOf } from './likeness';
import { isPastForm } from './verb';
import type { Term } from './word';

/** "Switched from Jest to Vitest". "Moved to Lisbon" has no `from`, and "dropped Redis" no `to`. */
export interface StatedChange {
  verb: Term;
  from: Term[];
  to: Term[];
}

export function changeIn(terms: Term[]): StatedChange | undefined {
  for (const verb of terms) {
    const noted = notedChange(verb, terms);
    if (noted) return noted;
    if (verb.denied || verb.part === 'condition' || verb.part === 'aside') continue;
    const isReported =
      FOREIGN_CHANGES.has(verb.key) ||
      ([CHANGES, REPLACES, ENDS, JOINS].some((list) => list.has(verb.key)) && hasHappened(verb));
    const values = isReported ? valuesOf(verb, terms) : undefined;
    if (values && values.from.length + values.to.length > 0) return { verb, ...values };
  }
  return undefined;
}

/** A change in shorthand, between two values of a kind: "100 → 250", "250 (was 100)". */
function notedChange(mark: Term, terms: Term[]): StatedChange | undefined {
  const isArrow = /^(?:[-=]>|→)$/.test(mark.key);
  if (!isArrow && !(mark.pause === ',' && FORMERLY.has(mark.key) && !/^(?:is|are)$/.test(mark.text))) return undefined;
  const after = terms.slice(mark.index + 1, mark.index + 3).filter((term, i) => i === 0 || term.shape === 'unit');
  const before = terms.slice(Math.max(0, mark.index - (terms[mark.index - 1]?.shape === 'unit' ? 2 : 1)), mark.index);
  const isLast = terms[mark.index + after.length + 1] === undefined;
  if (!before[0] || !after[0] || !isLast || before[0].index === 0 || !likenessOf(before[0], after[0])) return undefined;
  return isArrow ? { verb: mark, from: before, to: after } : { verb: mark, from: after, to: before };
}

/** "Logs are moved to S3" is a routine and "Move logs to S3" an order. "We are switching to pnpm" is news. */
function hasHappened(verb: Term): boolean {
  const { finite, subject } = verb.clause;
  if (verb.shape !== 'plain') return false;
  if (verb.text.endsWith('ing')) return verb.part === 'verb' && finite?.key === 'be' && subject.at(-1)?.sense === 'we';
  if (!isPastForm(verb)) return false;
  if (!finite || finite.start === verb.start || verb.part === 'subject') return true;
  return verb.part === 'verb' && /^(?:was|were|ha[sd]|have|'ve)$/i.test(finite.text);
}

function valuesOf(verb: Term, terms: Term[]): Omit<StatedChange, 'verb'> | undefined {
  const clause = terms.filter((term) => term.clause === verb.clause);
  const phraseAfter = (marks: WordSet, start: number): Term[] => {
    const mark = clause.find((term) => term.index > start && marks.has(term.key));
    return mark ? phraseAt(terms, mark.index + 1) : [];
  };
  const subject = clause.filter(
    (term) => term.index < verb.index && term.part === 'subject' && term.role === 'content',
  );
  const isPassive = terms[verb.index - 1]?.key === 'be';
  const affected = isPassive ? subject : phraseAt(terms, verb.index + 1);

  if (JOINS.has(verb.key)) return { from: [], to: affected };
  if (REPLACES.has(verb.key)) {
    const means = phraseAfter(REPLACE_WITH, verb.index);
    const isAgent = !isPassive && subject.length > 0 && !clause.some((term) => term.key === 'with');
    return affected.length > 0 ? { from: affected, to: isAgent ? subject : means } : undefined;
  }
  // German puts the verb after its values.
  const start = FOREIGN_CHANGES.has(verb.key) ? -1 : verb.index;
  const from = phraseAfter(CHANGE_FROM, start);
  const later = phraseAfter(CHANGE_TO, from.at(-1)?.index ?? start);
  const to = later.length > 0 ? later : phraseAfter(CHANGE_TO, start);
  if (ENDS.has(verb.key) && (to.length === 0 || !CHANGES.has(verb.key))) return { from: affected, to: [] };
  if (from.length === 0 && verb.key === 'go') return undefined;
  return { from, to };
}

/** The content words from here to the next pause, preposition or conjunction. */
function phraseAt(terms: Term[], index: number): Term[] {
  const phrase: Term[] = [];
  for (const term of terms.slice(index)) {
    const isBreak = [PREPOSITIONS, CONJUNCTIONS, CONDITIONS, REASONS, FOREIGN_CHANGES].some((list) =>
      list.has(term.sense),
    );
    if (term.pause !== '' || isBreak || term.role === 'negation' || (phrase.length > 0 && term.role !== 'content'))
      break;
    if (term.role === 'content' && !TIMES.has(term.key)) phrase.push(term);
  }
  return phrase;
}
