import { DEFINITE } from '../words/grammar';
import { statementOf, type Statement } from './statement';
import type { Term } from './word';

/** Turns a statement round, if the other text says such a thing from the other end. Only then do they align. */
export function turnedLike(other: Statement, statement: Statement): Statement {
  const parts = asActive(statement.terms, other.terms) ?? withRoleFirst(statement.terms, other.terms);
  if (!parts) return statement;
  const turned = parts.flat();
  const words = turned.map(
    (term, i) => ({ ...term, pause: i === 0 ? '.' : term.index === 0 ? '' : term.pause }) as const,
  );
  return { ...statementOf(statement, words), time: statement.time };
}

/** "Billing is owned by Noor" becomes "Noor owned billing". */
function asActive(terms: Term[], other: Term[]): Term[][] | undefined {
  const by = agentMark(terms);
  const verb = by && terms[by.index - 1]!;
  if (!verb || agentMark(other)) return undefined;
  const active = other.find((term) => term.sense === verb.sense && term.part === 'verb');
  if (!active || active.clause.subject.length === 0 || other[active.index - 1]?.key === 'be') return undefined;

  const [before, after] = [terms.slice(0, verb.index), terms.slice(by.index + 1)];
  const isAgent = (term: Term): boolean => term.part === 'object' && term.clause === verb.clause;
  return [
    after.filter(isAgent),
    before.filter((term) => term.part === 'verb' && term.key !== 'be'),
    [verb],
    before.filter((term) => term.part !== 'verb'),
    after.filter((term) => !isAgent(term)),
  ];
}

function agentMark(terms: Term[]): Term | undefined {
  return terms.find(
    ({ key, clause }, i) => key === 'by' && terms[i - 1]?.part === 'verb' && clause.finite !== clause.verb,
  );
}

/** "Bob is the release manager" becomes "The release manager is Bob". */
function withRoleFirst(terms: Term[], other: Term[]): Term[][] | undefined {
  const at = terms.findIndex((term) => term.part === 'verb');
  const article = terms.findIndex((term, i) => i > at && DEFINITE.has(term.key));
  if (at <= 0 || terms[at]!.clause.verb?.key !== 'be' || article < 0) return undefined;
  const [copula, role] = [terms.slice(at, article), terms.slice(article)];
  const senses = (words: Term[]): string =>
    words.flatMap((word) => (word.role === 'content' ? word.sense : [])).join(' ');
  const otherSubject = senses(other.filter((term) => term.part === 'subject'));
  const isTheOthersSubject =
    otherSubject !== '' &&
    [role, role.filter(({ part }) => part === 'object')].some((words) => senses(words) === otherSubject) &&
    senses(copula) === '';
  return isTheOthersSubject && !DEFINITE.has(terms[0]!.key) ? [role, copula, terms.slice(0, at)] : undefined;
}
