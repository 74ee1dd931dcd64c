import type { StatedChange } from '../../language/parse/change';
import { isLightVerb } from '../../language/parse/likeness';
import type { Statement } from '../../language/parse/statement';
import { contentOf, type Term } from '../../language/parse/word';
import { JOINS, WHEREABOUTS } from '../../language/words/changes';
import { NEEDS } from '../../language/words/verbs';
import { alikeIn, type Difference } from '../diff/difference';
import { capacityAt, isSlot } from '../evidence/capacity';
import { addsAnother } from '../evidence/certainty';
import { holds, holdsAll, stateOf, without } from '../evidence/state';
import { finding, type Finding } from '../finding';
import { labelledArrow, quote } from '../reasons';

/** "The interval is 20" and "The interval changed from 10 to 20" agree, in either order. */
export function sameOutcome({ old, next }: Difference): Finding | undefined {
  const [told, plain] = old.change ? [old, next] : [next, old];
  if (!told.change || plain.change || told.change.to.length === 0 || !isAffirmed(plain)) return undefined;
  const outcome = stateOf(told);
  const said = contentOf(plain.terms).filter((term) => !isRelation(term) && !isLightVerb(term));
  if (outcome.some((term) => term.denied) || outcome.length !== said.length) return undefined;
  if (!holdsAll(outcome, said) || !holdsAll(said, outcome)) return undefined;
  return told === old
    ? finding('implied', `already known, with ${storyOf(old)}`)
    : finding('restates', `adds ${storyOf(next)}`);
}

/** "The interval changed from 10 to 20", then "The interval is 30", or "is 10" again. */
export function valueAfterChange(difference: Difference): Finding | undefined {
  const { old, next } = difference;
  if (!old.change || next.change) return undefined;
  const { from, to } = old.change;
  const [outcome, claim] = [stateOf(old), stateOf(next).filter((term) => !isRelation(term))];
  const values = without(claim, outcome).filter((term) => term.part !== 'verb');
  const left = without(outcome, claim);

  if (values.length > 0 && left.every((term) => to.includes(term)) && isAffirmed(next) && !addsAnother(difference)) {
    const undoesEnd = to.length === 0 && holdsAll(from, values) && holdsAll(claim, from);
    if (undoesEnd) return finding('conflicts', `the old one says ${storyOf(old)}`);
    if (left.length > 0 && replaces(values, left, old.change, next)) {
      return finding('supersedes', labelledArrow(difference, { from: left, to: values }));
    }
  }
  // The old text still names the former value, which the later rules would take for its current one.
  const namesFormer = claim.some((term) => holds(from, term) && !holds(outcome, term));
  return namesFormer ? finding('apart', `only the old one says ${storyOf(old)}`) : undefined;
}

/** The new values are the former ones, of the outcome's kind, or names in the slot or place that the change filled. */
function replaces(values: Term[], outcome: Term[], { verb, from }: StatedChange, { terms }: Statement): boolean {
  const relation = values[0]!.clause.verb;
  const capacity = capacityAt(values[0]!, terms);
  if (capacity === 'many' && !NEEDS.has(relation?.sense ?? '')) return false;
  const alike = alikeIn(outcome, values);
  if (holdsAll(from, values) || (alike?.to.length === values.length && alike.likeness !== 'kin')) return true;
  const isPlace = capacity === 'one' && WHEREABOUTS.has(relation?.key ?? '') && !JOINS.has(verb.key);
  return (isPlace || isSlot(capacity)) && values.every(({ shape }) => shape !== 'plain');
}

function isAffirmed({ time, terms }: Statement): boolean {
  return time === 'present' && !terms.some(({ role }) => role === 'negation');
}

/** A change leaves its relation unsaid, so "lives in" is no difference from "moved to". */
function isRelation({ part, key }: Term): boolean {
  return part === 'verb' && WHEREABOUTS.has(key);
}

function storyOf(statement: Statement): string {
  const { verb, from, to } = statement.change!;
  return quote(statement, [[verb, ...from, ...to]]);
}
