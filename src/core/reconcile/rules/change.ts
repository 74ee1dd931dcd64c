import type { StatedChange } from '../../language/parse/change';
import { isNamed, isNumeric } from '../../language/parse/likeness';
import type { Term } from '../../language/parse/word';
import { ENGAGEMENTS, JOINS, WHEREABOUTS } from '../../language/words/changes';
import { CONJUNCTIONS, PURPOSES } from '../../language/words/grammar';
import { HOLDS_MANY, NEEDS } from '../../language/words/verbs';
import { alikeIn, type Difference, type Swap } from '../diff/difference';
import { capacityAt, isLogEntry, isSlot } from '../evidence/capacity';
import { holds, holdsAll, isSpeltOutIn, stateOf, without } from '../evidence/state';
import { finding, type Finding } from '../finding';
import { excerpt, labelledArrow, quote } from '../reasons';

/** A stated change, set against what an old statement says is so. */
interface Transition extends StatedChange {
  difference: Difference;
  /** What the change is about, as far as the old statement is too. */
  sharedTopic: Term[];
  /** The rest of its topic. */
  ownTopic: Term[];
  /** What only the old statement says, its verbs aside. */
  oldOnly: Term[];
}

/** "We use Jest for unit tests", then "We switched from Jest to Vitest for unit tests". */
export function statedChange(difference: Difference): Finding | undefined {
  const { old, next } = difference;
  if (!next.change) return undefined;
  const { from, to } = next.change;
  // Of "pytest-httpx, not unittest.mock", the second half is no state that could change.
  const [was, is] = [stateOf(old).filter((term) => !term.denied), stateOf(next)];
  if (old.terms.some((term) => term.denied && term.part === 'verb') || (to.length > 0 && holdsAll(was, to)))
    return undefined;

  // In "from Node 18 to Node 20", Node is the topic.
  const topic = is.filter((term) => !to.includes(term) || (holds([...from, ...was], term) && term.shape !== 'unit'));
  const transition = {
    ...next.change,
    difference,
    sharedTopic: topic.filter((term) => holds(was, term)),
    ownTopic: without(topic, was).filter((term) => !isSpeltOutIn(old, term)),
    oldOnly: without(was, is).filter((term) => term.part !== 'verb'),
  };
  const left = without(from, to).filter((term) => term.shape !== 'unit');
  return left.length > 0 && holdsAll(was, left) ? namedChange(transition) : unnamedChange(transition);
}

/** The change names the old statement's value. */
function namedChange({ difference, verb, from, to, sharedTopic, ownTopic, oldOnly }: Transition): Finding | undefined {
  const { old, next } = difference;
  const named = stateOf(old).filter((term) => holds(from, term) && (!holds(to, term) || term.shape === 'unit'));
  const others = without(oldOnly, from).filter((term) => term.shape !== 'unit');
  const value = named[0]!;
  if (sharedTopic.length === 0 && named.every(isNumeric)) return undefined;
  if (others.length > 0 && ownTopic.length > 0)
    return finding('apart', `the change is about ${quote(next, [ownTopic])}`);

  // A change does not end a relation of many values:
  // "Noor likes Jest" holds after "We switched from Jest to Vitest".
  const relation = value.clause.verb?.sense ?? '';
  const isOneOfMany = HOLDS_MANY.has(relation) && !NEEDS.has(relation) && to.length + others.length > 0;
  if (!old.change && (isOneOfMany || isLogEntry(value))) {
    return finding('apart', `the change leaves “${excerpt(old, [value.clause.verb!, value])}” as it is`);
  }

  // "We dropped Redis" ends "We use Redis for queues" and "The cache is Redis", but not all that mentions Redis.
  const isItsPurpose = others.every((term) => isPurpose(term) && term.clause === value.clause);
  const isItsRole = others.length === 1 && capacityAt(value, old.terms) === 'role';
  const endsAll = (isItsPurpose || isItsRole) && !old.terms.some(({ sense }) => CONJUNCTIONS.has(sense));
  const isNarrower = ownTopic.some((term) => sharedTopic.length === 0 || term.preposition?.sense === 'for');
  const reason =
    to.length > 0
      ? labelledArrow(difference, { from: named, to: without(to, sharedTopic) })
      : `now says “${excerpt(next, [verb, ...from])}”`;
  const saysMore = old.terms.some(({ denied }) => denied);
  return finding(endsAll && !isNarrower && !saysMore ? 'supersedes' : 'conflicts', reason);
}

/** "User lives in Oslo", then "User moved to Lisbon": the old value is known only by being of the new one's kind. */
function unnamedChange(transition: Transition): Finding | undefined {
  const { difference, verb, from, to, sharedTopic, oldOnly } = transition;
  const { old } = difference;
  const swap = impliedSwap(transition);
  if (!swap) return undefined;
  const value = swap.from[0]!;
  const relation = value.clause.verb?.key ?? 'be';
  const isEnded = swap.likeness !== undefined || old.change !== undefined || WHEREABOUTS.has(relation);
  if (!ENGAGEMENTS.has(relation) && (!isEnded || JOINS.has(verb.key))) return undefined;

  // "From 10 to 20", heard after "from 20 to 30", is the earlier of the two.
  const isEarlier = from.length > 0 && holdsAll(old.change?.from ?? [], to);
  const isOfValue = ({ index, shape }: Term): boolean =>
    shape === 'unit' || (index >= value.index - 1 && index < value.index + swap.from.length);
  const endsAll = oldOnly.every((term) => isOfValue(term) || (swap.likeness === 'rivals' && isPurpose(term)));
  const mayCoexist = swap.likeness === 'kin' && sharedTopic.length === 0 && oldOnly.length > swap.from.length;
  const isClear = isEnded && endsAll && !old.terms.some(({ denied }) => denied) && !isEarlier && !mayCoexist;
  return finding(isClear ? 'supersedes' : 'conflicts', labelledArrow(difference, swap));
}

/** The old value that the new one would take the place of, if the two statements are about one thing. */
function impliedSwap({ difference: { old }, to, sharedTopic, ownTopic, oldOnly }: Transition): Swap | undefined {
  const alike = alikeIn(oldOnly, to);
  const swap = { from: alike?.from ?? oldOnly, to, likeness: alike?.likeness };
  const [value] = swap.from;
  if (!value || to.length === 0 || ownTopic.length > 0) return undefined;
  const capacity = old.change ? 'one' : capacityAt(value, old.terms);
  if (swap.likeness === 'numbers') return sharedTopic.length > 0 ? swap : undefined;
  if (capacity === 'many') return undefined;
  const areOfAKind = isSlot(capacity) || (swap.from.some(isNamed) && to.some(isNamed));
  return swap.likeness || (areOfAKind && sharedTopic.length > 0 && value.part !== 'subject') ? swap : undefined;
}

function isPurpose({ preposition }: Term): boolean {
  return PURPOSES.has(preposition?.sense ?? '');
}
