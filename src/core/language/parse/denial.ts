import { PREPOSITIONS, REJECTIONS } from '../words/grammar';
import { PREFERS } from '../words/verbs';
import { isVerb } from './verb';
import type { Term } from './word';

/**
 * Marks what each negation denies: the rest of its clause ("never push to main") or one phrase ("pnpm, not npm").
 * The two cancel out: "never merge without tests" does not deny tests.
 */
export function markDenied(terms: Term[]): void {
  let [inClause, inPhrase] = [false, false];
  terms.forEach((term, i) => {
    const before = terms[i - 1];
    if (before && (before.role !== 'negation' || term.pause !== '')) {
      inClause &&= !endsClause(before, term);
      inPhrase &&=
        term.pause === '' &&
        (term.part !== 'verb' || before.part === 'verb') &&
        !(before.role === 'content' && PREPOSITIONS.has(term.sense));
    }
    if (ranksBelow(term, terms[i + 1])) Object.assign(term, { role: 'negation', sense: 'not' });

    if (term.role !== 'negation') term.denied = inClause !== inPhrase;
    else if (standsLast(terms, i)) terms.slice(0, i).forEach((each) => (each.denied ||= each.clause === term.clause));
    else if (REJECTIONS.has(term.key) || (!inClause && followsObject(term, before))) inPhrase = true;
    else inClause = true;
  });
}

/** "Prefers tabs over spaces" turns spaces down. */
function ranksBelow({ key, clause, part }: Term, next: Term | undefined): boolean {
  if (!clause.verb || !PREFERS.has(clause.verb.sense) || !next) return false;
  return key === 'over' || (key === 'to' && part === 'adjunct' && !isVerb(next));
}

function followsObject(negation: Term, before: Term | undefined): boolean {
  if (before?.role !== 'content' || before.clause !== negation.clause) return false;
  return (
    (before.part === 'object' || before.part === 'adjunct') &&
    (negation.clause.verb !== undefined || negation.pause !== '')
  );
}

function endsClause(before: Term, term: Term): boolean {
  if (term.clause !== before.clause || term.key === 'but') return true;
  return term.part !== before.part && (term.part === 'aside' || before.part === 'condition');
}

/** German and Japanese put the negation after what it denies. */
function standsLast(terms: Term[], i: number): boolean {
  for (const term of terms.slice(i + 1)) {
    if (term.pause !== '') break;
    if (term.role === 'content') return false;
  }
  return terms[i]!.pause === '';
}
