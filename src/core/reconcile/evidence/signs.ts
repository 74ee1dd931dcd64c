import { isNamed, isNumeric, isOfKnownKind, likenessOf, opensAsName } from '../../language/parse/likeness';
import { isPastForm, isVerb } from '../../language/parse/verb';
import { splitBefore, type Term } from '../../language/parse/word';
import { CHANGES, ENDS, REPLACES, TAKES_OVER } from '../../language/words/changes';
import { PRESENT_MARKS } from '../../language/words/grammar';
import { MONTHS } from '../../language/words/nouns';
import { NEEDS } from '../../language/words/verbs';
import type { Contrast, Side } from '../diff/contrast';
import { alikeIn, isParallel, type Swap } from '../diff/difference';
import { continuesNoun } from '../diff/extra';
import { arrow, quote } from '../reasons';
import { capacityAt, isLogEntry, isSlot } from './capacity';
import { addsAnother } from './certainty';
import { isCitation } from './reference';
import { exchangesSubject } from './roles';
import { holds } from './state';

// Signs in the words that two texts may clash. The judge finds a contradiction in most texts that merely differ ("supports
// JSON", "supports YAML"), so it is asked only where one of these is there.

/** A guess, an "also", a "not only" and "B does not call A" after "A calls B" contradict nothing. */
export function mayClash({ difference }: Contrast): boolean {
  const { old, next } = difference;
  if (old.doubt !== undefined || next.doubt !== undefined || addsAnother(difference)) return false;
  const deniesLimit = [...old.terms, ...next.terms].some(({ sense, denied }) => sense === 'only' && denied);
  return !deniesLimit && (next.change !== undefined || !exchangesSubject(difference));
}

/** One value in each text, such that both could not hold of one thing: two numbers, two of a kind, or two names. */
export function valuesIn({ old, next }: Contrast): Swap | undefined {
  const [from, to] = [old, next].map((side) => valueOf(side, isNumeric));
  if (from && to) {
    const swap = { from, to, likeness: 'numbers' as const };
    const isOneOfMany = ({ statement }: Side, [first, unit]: Term[]): boolean =>
      isLogEntry(first!) ||
      first!.part === 'condition' ||
      (unit?.shape !== 'unit' &&
        !continuesNoun(statement.terms[first!.index + 1]) &&
        capacityAt(first!, statement.terms) === 'many' &&
        !NEEDS.has(first!.clause.verb?.sense ?? ''));
    return areSubjects(from, to) || isCitation(swap, old.statement) || isOneOfMany(old, from) || isOneOfMany(next, to)
      ? undefined
      : swap;
  }
  const [was, now] = [old, next].map((side) =>
    valueOf(
      side,
      (term) => !isVerb(term) && (isNamed(term) || isOfKnownKind(term) || opensAsName(term, side.statement)),
    ),
  );
  if (!was || !now || areSubjects(was, now)) return undefined;
  const capacities = [capacityAt(was[0]!, old.statement.terms), capacityAt(now[0]!, next.statement.terms)];
  const likeness = likenessOf(was[0]!, now[0]!);
  // A name in the subject is a value only if the other text gives it as one: "Dana is the lead", "The lead is Noor".
  const isTurned = was[0]!.part === 'subject' || now[0]!.part === 'subject';
  const holdsOne = capacities.some(
    (capacity) => isSlot(capacity) || (capacity === 'one' && (!isTurned || likeness !== undefined)),
  );
  const isOne =
    was[0]!.denied || now[0]!.denied ? false : holdsOne || (likeness !== undefined && !capacities.includes('many'));
  return isOne ? { from: was, to: now, likeness } : undefined;
}

function areSubjects([was]: Term[], [now]: Term[]): boolean {
  return was!.part === 'subject' && now!.part === 'subject';
}

/** The side's own words that pass a test, if they stand together. A number takes its unit or month along. */
function valueOf({ own, statement }: Side, test: (term: Term) => boolean): Term[] | undefined {
  const [value, ...others] = splitBefore(
    own.filter(test),
    (term, i) => term.index !== own.filter(test)[i - 1]!.index + 1,
  );
  if (!value || others.length > 0) return undefined;
  const after = statement.terms[value.at(-1)!.index + 1];
  return after && (after.shape === 'unit' || MONTHS.has(after.key)) ? [...value, after] : value;
}

/** A word that turns a claim round: a change in the new text, a negation in just one, or a pair of opposites. */
export function turningWordIn({ old, next, difference }: Contrast): { reason: string; isChange: boolean } | undefined {
  const change =
    next.statement.change?.verb ??
    next.statement.terms.find((term) => tellsOfChange(term) && !holds(old.statement.terms, term));
  if (change) return { reason: `the new one says ${quote(next.statement, [[change]])}`, isChange: true };
  const [was, now] = [old, next].map(({ statement }) => statement.terms.filter(({ role }) => role === 'negation')) as [
    Term[],
    Term[],
  ];
  if ((was.length === 0) !== (now.length === 0)) {
    // In one frame, another noun is another thing denied: "needed for staging", "not needed for the wiki".
    if (
      isParallel(difference) &&
      difference.swaps.every(({ from }) => from[0]!.part === 'object' || from[0]!.part === 'adjunct')
    )
      return undefined;
    const [side, [negation]] = now.length > 0 ? [next, now] : [old, was];
    const denial = [
      negation!,
      ...side.statement.terms.filter((term) => term.denied && term.clause === negation!.clause),
    ];
    return {
      reason: `only the ${side === next ? 'new' : 'old'} one says ${quote(side.statement, [denial])}`,
      isChange: false,
    };
  }
  const swap = alikeIn(old.own, next.own);
  if (swap?.likeness !== 'opposites') return undefined;
  return { reason: arrow({ old: old.statement, next: next.statement }, swap), isChange: false };
}

function tellsOfChange(term: Term): boolean {
  if (PRESENT_MARKS.has(term.key) || term.key === 'anymor') return true;
  return (
    term.shape === 'plain' &&
    !term.denied &&
    isPastForm(term) &&
    [CHANGES, ENDS, REPLACES, TAKES_OVER].some((list) => list.has(term.key))
  );
}
