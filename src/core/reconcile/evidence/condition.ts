import { isLight, isNumeric } from '../../language/parse/likeness';
import type { Term } from '../../language/parse/word';
import { BOUNDS, CONDITIONS, EXCEPTIONS, LIMITS, SETTING_PREPOSITIONS } from '../../language/words/grammar';
import { PROVISOS, QUALIFIERS } from '../../language/words/nouns';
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
  const { verb, subject } = head.clause;
  const isOrder = verb !== undefined && subject.every(({ role, sense }) => role !== 'content' && sense !== 'we');
  const isModifier = first === head && head.part === 'object' && runsOn && continuesNoun(after) && !isLight(head);
  return head.denied || (isOrder && isModifier);
}

/** A plural with no article stands for them all, so "404 for users" says more than "404 for missing users". */
function narrowsGroup({ first, head, before, after, runsOn }: Extra): boolean {
  const isPlural = after !== undefined && /s$/.test(after.text) && !/s$/.test(after.key);
  const opensPhrase = first === head && before?.index === first.index - 1 && /^(?:for|from|to)$/.test(before.key);
  return opensPhrase && runsOn && isPlural && continuesNoun(after) && !isLight(head) && !isNumeric(head);
}
