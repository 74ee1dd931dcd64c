import { isLight, isNumeric } from '../../language/parse/likeness';
import { contentOf, type Clause, type Term } from '../../language/parse/word';
import {
  ADDITIVE_MARKS,
  BOUNDS,
  CIRCUMSTANCES,
  CONDITIONS,
  CONJUNCTIONS,
  EXCEPTIONS,
  LIMITS,
  SETTING_PREPOSITIONS,
} from '../../language/words/grammar';
import { MONTHS, PROVISOS, QUALIFIERS, WEEKDAYS } from '../../language/words/nouns';
import { PRESCRIBES } from '../../language/words/verbs';
import { continuesNoun, isRemark, type Extra } from '../diff/extra';

/** Without these words the claim would be a wider one, or a command another command. */
export function isCondition(extra: Extra): boolean {
  if (isPartOfCommand(extra)) return true;
  if (isRemark(extra)) return qualifiesAsRemark(extra);
  return (
    extra.head.part === 'condition' ||
    extra.words.some(isLimit) ||
    isBound(extra) ||
    narrowsRule(extra) ||
    narrowsGroup(extra)
  );
}

/** The `-rf` of `rm -rf build`. */
function isPartOfCommand({ words, head, before, after }: Extra): boolean {
  const sharesSpan = (term: Term | undefined): boolean => words.some(({ span }) => span >= 0 && span === term?.span);
  const isFlag = /^--?[a-z]/i.test(head.text) && head.pause === '' && before?.role === 'content';
  return isFlag || sharesSpan(before) || sharesSpan(after);
}

/** "…or later", "(except on Fridays)", or one more clause of an "if". */
function qualifiesAsRemark({ words, first, last, head, isSetOff }: Extra): boolean {
  const isAlternative = !head.denied && (first.key === 'or' || last.key === 'or');
  return isAlternative || words.some(({ sense }) => EXCEPTIONS.has(sense)) || (head.part === 'condition' && !isSetOff);
}

/** "Unless", "only", "in staging", "with approval". */
function isLimit({ sense, preposition }: Term): boolean {
  const isSetting = QUALIFIERS.has(sense) && SETTING_PREPOSITIONS.has(preposition?.sense ?? '');
  const isProviso = preposition?.sense === 'with' && PROVISOS.has(sense);
  return isSetting || isProviso || CONDITIONS.has(sense) || LIMITS.has(sense);
}

/** "At least" before a number, or "to 10" or "per second" after one. */
function isBound({ first, last, head, before, after, runsOn }: Extra): boolean {
  if (after?.shape === 'number' && runsOn && (last.shape === 'symbol' || BOUNDS.has(last.sense))) return true;
  return before !== undefined && isNumeric(before) && (first.key === 'per' || (first.key === 'to' && isNumeric(head)));
}

/** The words limit a ban or an order: "to main" in "Never push to main", "temporary" in "Delete temporary files". */
function narrowsRule({ first, head, before, after, runsOn }: Extra): boolean {
  if (first.role === 'negation') return before?.denied === true;
  const isModifier = first === head && head.part === 'object' && runsOn && continuesNoun(after) && !isLight(head);
  return head.denied || (isOrder(head.clause) && isModifier);
}

/** A plural with no article stands for them all, so "404 for users" says more than "404 for missing users". */
function narrowsGroup({ first, head, before, after, runsOn }: Extra): boolean {
  const opensPhrase = first === head && before?.index === first.index - 1 && /^(?:for|from|to)$/.test(before.key);
  return opensPhrase && runsOn && isPlural(after) && continuesNoun(after) && !isLight(head) && !isNumeric(head);
}

/**
 * A where, when or for whom that limits a claim to some cases: "on Fridays", "for database migrations". It limits any
 * rule or state. Of one thing that a subject does ("Aria works at Acme in Berlin"), it is more detail.
 */
export function isCircumstance(extra: Extra): boolean {
  const { words, first, head, before, terms } = extra;
  if (first.part === 'aside' || CONJUNCTIONS.has(first.sense) || CONJUNCTIONS.has(before?.sense ?? '')) return false;
  if (terms.some(({ key }) => ADDITIVE_MARKS.has(key)) || (first.key === 'for' && isPurposeOfUse(head))) return false;
  if (head.pause === ',') return false;
  const opener = first === head ? head.preposition : first;
  const isPhrase = opener !== undefined && CIRCUMSTANCES.has(opener.sense) && !isNumeric(head);
  if (!isPhrase) return false;
  const isKnownCase = words.some(({ sense }) => [QUALIFIERS, WEEKDAYS, MONTHS].some((list) => list.has(sense)));
  if (isRule(terms)) return true;
  if (opener.sense === 'to') return false;
  const isOfState = opener.sense !== 'from' && terms.some(({ part, key }) => part === 'verb' && key === 'be');
  return isKnownCase || (opener === first && (opener.sense === 'for' || isOfState || isPlural(before)));
}

/** "We use Redis for queues" still says that we use Redis. */
function isPurposeOfUse({ clause, denied }: Term): boolean {
  return clause.verb?.sense === 'use' && !denied && !isOrder(clause);
}

function isOrder({ verb, subject }: Clause): boolean {
  return (
    verb !== undefined &&
    subject.every(({ role, sense }) => (role !== 'content' || sense === 'always') && sense !== 'we')
  );
}

/** An order, a ban, a duty or a permission. */
function isRule(terms: Term[]): boolean {
  return terms.some(
    ({ part, clause, sense, denied }) =>
      denied || PRESCRIBES.has(sense) || sense === 'always' || (part === 'verb' && isOrder(clause)),
  );
}

/** With these words added, the claim covers fewer cases. An exception is different: it states the broad rule too. */
export function narrows(extra: Extra): boolean {
  const { words, first, head } = extra;
  if (confines(extra)) return true;
  const isExceptionOrStress = words.some(
    ({ sense }) => EXCEPTIONS.has(sense) || ['but', 'even', 'only'].includes(sense),
  );
  if (isExceptionOrStress || contentOf(words).every(isLight)) return false;
  if (isRemark(extra)) return isCircumstance(extra) && first.role === 'link';
  if (isPartOfCommand(extra) || words.some(({ sense }) => sense === 'every' && first.key === 'for')) return false;
  return (
    head.part === 'condition' ||
    words.some(isLimit) ||
    extra.terms.some(
      ({ role, index, clause }) => role === 'negation' && index < first.index && clause === head.clause,
    ) ||
    narrowsRule(extra) ||
    narrowsGroup(extra) ||
    isCircumstance(extra)
  );
}

/** "In logs only", "but only on main". A bare "only" adds stress, and one in a further clause limits that clause alone. */
function confines(extra: Extra): boolean {
  const { words, first, last, head, before, terms } = extra;
  const only = words.find(({ sense }) => sense === 'only');
  if (!only || words.some(({ sense }) => EXCEPTIONS.has(sense))) return false;
  if (contentOf(words).every((term) => term === only || isLight(term))) return false;
  if (terms[only.index - 1]?.key === 'but' || !isRemark(extra)) return true;
  const isFurtherItem = [first, before].some((term) => term?.key === 'and');
  const hasOwnWords = head.index < only.index && only !== last;
  return !isFurtherItem && !hasOwnWords && !words.some(({ part }) => part === 'verb');
}

function isPlural(term: Term | undefined): boolean {
  return term !== undefined && term.part !== 'verb' && /s$/.test(term.text) && !/s$/.test(term.key);
}
