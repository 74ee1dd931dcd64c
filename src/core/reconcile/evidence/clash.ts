import { isNamed, isNumeric, isOfKnownKind } from '../../language/parse/likeness';
import { isAdverb, isPastForm } from '../../language/parse/verb';
import { contentOf, type Term } from '../../language/parse/word';
import { ARTICLES } from '../../language/words/grammar';
import { ADJECTIVES, ATTRIBUTES, QUALIFIERS } from '../../language/words/nouns';
import { NEEDS, PREFERS } from '../../language/words/verbs';
import type { Difference, Swap } from '../diff/difference';
import { capacityAt, isLogEntry, isModifier, isSlot, type Capacity } from './capacity';
import { saysNow } from './certainty';
import { isEditedReference } from './reference';

export type Clash = 'clear' | 'unclear' | 'none';

/** What sort of words were swapped. `names` covers code too. */
type Values = 'rivals' | 'kin' | 'names' | 'nouns' | 'adjectives';

/** Whether two values clash, by the relation that they are in and by what they are. */
// prettier-ignore
const CLASHES: Record<Capacity, Record<Values, Clash>> = {
  state:       { rivals: 'clear',   kin: 'clear',   names: 'clear',   nouns: 'clear',   adjectives: 'unclear' },
  attribute:   { rivals: 'clear',   kin: 'clear',   names: 'clear',   nouns: 'clear',   adjectives: 'none' },
  role:        { rivals: 'clear',   kin: 'clear',   names: 'clear',   nouns: 'unclear', adjectives: 'none' },
  one:         { rivals: 'clear',   kin: 'clear',   names: 'unclear', nouns: 'unclear', adjectives: 'none' },
  description: { rivals: 'clear',   kin: 'clear',   names: 'unclear', nouns: 'none',    adjectives: 'none' },
  choice:      { rivals: 'clear',   kin: 'unclear', names: 'unclear', nouns: 'none',    adjectives: 'none' },
  unknown:     { rivals: 'unclear', kin: 'unclear', names: 'none',    nouns: 'none',    adjectives: 'none' },
  several:     { rivals: 'unclear', kin: 'unclear', names: 'unclear', nouns: 'unclear', adjectives: 'none' },
  many:        { rivals: 'none',    kin: 'none',    names: 'none',    nouns: 'none',    adjectives: 'none' },
};

/** Whether the new value of a swap excludes the old. */
export function clashOf(swap: Swap, difference: Difference): Clash {
  const { terms } = difference.old;
  const first = swap.from[0]!;
  if (first.role !== 'content') return 'unclear';
  const capacity = capacityAt(first, terms);
  const clash =
    swap.likeness === 'numbers' ? numberClash(swap, capacity, terms) : wordClash(swap, capacity, difference);
  if (clash === 'none') return isEditedReference(swap, difference) && !isLogEntry(first) ? 'unclear' : 'none';
  // "Now" makes a clash clear, unless the relation holds several values:
  // "Noor now maintains search" may be besides billing.
  return clash === 'unclear' && capacity !== 'several' && saysNow(difference) ? 'clear' : clash;
}

/** An amount replaces an amount. A version or a code is one of many where the relation holds many. */
function numberClash({ from, to }: Swap, capacity: Capacity, terms: Term[]): Clash {
  const first = from[0]!;
  const { verb, finite } = first.clause;
  const [before, after] = [terms[first.index - 1], terms[from.at(-1)!.index + 1]];
  const isCount =
    first.shape === 'number' &&
    after?.pause === '' &&
    after.role === 'content' &&
    after.shape !== 'name' &&
    after.part === first.part;
  const isAmount =
    [...from, ...to].some(({ shape }) => shape === 'unit') || isCount || /^[<>=^~$]/.test(before?.sense ?? '');

  if (isLogEntry(first)) return 'none';
  if (finite && verb === finite && isPastForm(finite) && finite.key !== 'be' && capacity !== 'one') return 'unclear';
  if (isAmount) return 'clear';
  if (capacity === 'many') return verb && NEEDS.has(verb.sense) && !first.denied ? 'clear' : 'none';
  // `q7` and `eu-west-1` are names. `node:20` and `ES2022` are versions.
  const isLabel = !isNumeric(first) && !/\d\.\d|[:@]v?\d|\d{4}/.test(first.key);
  if (isLabel) return CLASHES[capacity].names;
  const isCase =
    first.part === 'condition' || (before?.key === 'on' && capacity === 'unknown' && /^\d{3}$/.test(first.key));
  if (verb || capacity !== 'unknown') return isCase ? 'unclear' : 'clear';
  // With no verb to go by, "port 4100" gives a value, but "draft 7" may be one of a series.
  const isValue =
    before !== undefined && (ATTRIBUTES.has(before.key) || isOfKnownKind(before) || first.preposition !== undefined);
  return isValue && !after ? 'clear' : 'unclear';
}

function wordClash(swap: Swap, capacity: Capacity, { old, next, swaps }: Difference): Clash {
  const first = swap.from[0]!;
  const values = valuesOf(swap);
  if (!values || first.part === 'aside') return 'none';
  if (first.part === 'verb' && (!swap.likeness || swaps.length > 1)) return 'none';
  const isFrequency = values === 'rivals' && isAdverb(first) && !first.denied && !isLogEntry(first);
  if (isFrequency && (capacity === 'unknown' || (capacity === 'many' && !isModifier(first, old.terms)))) return 'clear';
  if (capacity === 'many' && !first.denied) {
    if ([old, next].every(({ terms }) => terms.some((term) => term.sense === 'only'))) return 'clear';
    if (values === 'rivals' && (first.preposition || first.clause.verb?.sense === 'need') && !isLogEntry(first))
      return 'unclear';
  }
  if (capacity === 'choice' && values !== 'rivals') return choiceClash(swap, values, old.terms);
  if (values === 'nouns' && !nounsMayClash(swap, capacity, old.terms)) return 'none';
  if (!swap.likeness && !first.preposition !== !swap.to[0]!.preposition) return 'none';
  if (!swap.likeness && !isSlot(capacity) && areOfTwoSorts(swap)) return 'none';
  if (values === 'names' && capacity === 'unknown' && namesMeans(first)) return 'unclear';
  // After a label that names no setting, anything may follow: "Features: TypeScript strict mode", "Features: Hot reload".
  if (!swap.likeness && capacity === 'description' && !first.clause.verb && ![...swap.from, ...swap.to].every(isNamed))
    return 'none';

  const isDoubtful = swap.likeness ? isModifier(swap.from.at(-1)!, old.terms) : areOfTwoSorts(swap);
  const clash = first.clause.verb?.key === '=' ? 'clear' : CLASHES[capacity][values];
  return clash === 'clear' && isDoubtful ? 'unclear' : clash;
}

/**
 * A common noun is a value only where it names a thing ("the owner is alice"), and not after "a" ("is a
 * bottleneck").
 */
function nounsMayClash({ from, to }: Swap, capacity: Capacity, terms: Term[]): boolean {
  const article = terms[from[0]!.index - 1]?.key ?? '';
  if (from[0]!.part === 'adjunct') return false;
  if (capacity === 'role') return from.length === 1 && to.length === 1 && !ARTICLES.has(article);
  return capacity !== 'several' || !/^an?$/.test(article);
}

/** The values are of different sorts, so both hold: "on AWS" and "in Frankfurt", "in S3" and "in JSON". */
function areOfTwoSorts({ from, to }: Swap): boolean {
  const areKnown = [from, to].every((side) => side.length === 1 && isOfKnownKind(side[0]!));
  return areKnown || from[0]!.preposition?.key !== to[0]!.preposition?.key;
}

/** "Is served from S3", "Deploy with `make deploy`": how a thing is done, for which there is mostly one way. */
function namesMeans({ preposition, clause }: Term): boolean {
  const isPassive = clause.finite?.key === 'be' && clause.verb !== clause.finite;
  return preposition !== undefined && (isPassive || contentOf(clause.subject).length === 0);
}

/** Two choices clash only when they serve one purpose: Postgres or MySQL "for orders", but not Jest and Docker. */
function choiceClash({ from, to }: Swap, values: Values, terms: Term[]): Clash {
  const { preposition, clause } = from[0]!;
  const hasPurpose = terms.some(
    (term) => term.role === 'content' && term.part === 'adjunct' && term.preposition !== preposition,
  );
  if (values === 'kin' && (hasPurpose || PREFERS.has(clause.verb!.sense))) return 'clear';
  if (values !== 'names') return CLASHES.choice[values];
  const hasContext =
    hasPurpose || preposition !== undefined || terms.some((term) => term.part === 'condition' || term.pause === ':');
  const areOfTwoKinds = [from, to].every((side) => side.length === 1 && isOfKnownKind(side[0]!));
  return hasContext && !areOfTwoKinds ? 'unclear' : 'none';
}

function valuesOf({ from, to, likeness }: Swap): Values | undefined {
  if (likeness) return likeness === 'kin' ? 'kin' : 'rivals';
  const sides = [from, to];
  const areCases = sides.every((side) => side.some((term) => QUALIFIERS.has(term.sense) && term.preposition));
  if (areCases || sides.some((side) => side.length > 5 && side[0]!.span < 0)) return undefined;
  if (sides.every((side) => side.some(isNamed))) return 'names';
  // `acme-assets` and `gpt-4o` are names, where `multi-tenant` and `read-only` describe.
  if (
    sides.every((side) => side.length === 1 && side[0]!.text.includes('-')) &&
    (sides.some((side) => isNamed(side[0]!)) || from[0]!.text.split('-')[0] === to[0]!.text.split('-')[0])
  )
    return 'names';
  if (sides.some((side) => side.some(isNumeric))) return undefined;
  return sides.some((side) => isAdjective(side.at(-1)!)) ? 'adjectives' : 'nouns';
}

function isAdjective({ shape, key, text, preposition }: Term): boolean {
  return shape === 'plain' && !preposition && (ADJECTIVES.has(key) || /..(?:ed|[ai]ble|ful|less|ous|ly)$/.test(text));
}
