import { isNamed } from '../../language/parse/likeness';
import type { Statement } from '../../language/parse/statement';
import { isAdverb, isPastForm } from '../../language/parse/verb';
import { contentOf, splitBefore, type Part, type Term } from '../../language/parse/word';
import { CONJUNCTIONS, COPULAS, LIMITS } from '../../language/words/grammar';
import type { Difference } from '../diff/difference';
import { takesAnothersPlace } from './places';

type Pair = [Term, Term];

/** How many words a lone word may pass: "the region Bavaria" for "the Bavaria region". */
const FAR = 2;

/** Moving a phrase, or shuffling a list, keeps a claim. Two things that change places around a third do not. */
export function keepsRoles(difference: Difference): boolean {
  if (!difference.isReordered) return !movesLimit(difference);
  if (reordersCode(difference) || takesAnothersPlace(difference, isNamed)) return false;
  if (isShuffledList(difference)) return true;
  return (
    !exchangeIn(difference) &&
    ![movesLimit, movesModifier, splitsName, changesOwner].some((breaks) => breaks(difference))
  );
}

/** Between one pair of backticks, order is meaning. */
function reordersCode({ shared }: Difference): boolean {
  return shared.some(
    ([a, b], i) => a.span >= 0 && a.span === shared[i - 1]?.[0].span && b.index < shared[i - 1]![1].index,
  );
}

/** A phrase can move, and so can a verb, an adverb or a date. Any other word that moves far now describes something else. */
function movesModifier({ moved, shared }: Difference): boolean {
  return moved.some((run) => {
    const [was, now] = run[0]!;
    const isDate = was.shape === 'number' && keepsPreposition([was, now]);
    const movesFreely = was.part === 'verb' || isAdverb(was) || isPastForm(was) || isDate;
    if (run.length > 1 || was.role !== 'content' || movesFreely) return false;
    const passed = shared.filter(([a, b]) => a.role === 'content' && a.index < was.index !== b.index < now.index);
    return passed.length > FAR;
  });
}

/** The words of a name may turn round ("River Thames"), but not part. */
function splitsName({ shared }: Difference): boolean {
  return shared.some(([was, now], i) => {
    const [previous, partner] = shared[i - 1] ?? [];
    const isOneName =
      previous?.shape === 'name' && was.shape === 'name' && was.pause === '' && previous.index === was.index - 1;
    return isOneName && Math.abs(now.index - partner!.index) > FAR;
  });
}

/** "Bob is Alice's son", then "Alice is Bob's son". */
function changesOwner({ old, next, shared }: Difference): boolean {
  const ownerOf = ({ index }: Term, { terms }: Statement): string | undefined => terms[index - 1]?.sense;
  return shared.some(([a, b]) => a.key === "'s" && b.key === "'s" && ownerOf(a, old) !== ownerOf(b, next));
}

function keepsPreposition([was, now]: Pair): boolean {
  return was.preposition !== undefined && was.preposition.sense === now.preposition?.sense;
}

/** Three shared words whose order is reversed, the outer two being content. "Is" reads both ways, and "of" turns into "'s". */
export function exchangeIn({ shared }: Difference): [Pair, Pair] | undefined {
  const pairs = shared.filter(([a, b]) => !COPULAS.has(a.sense) && !(a.sense === 'of' && a.key !== b.key));
  for (const [i, middle] of pairs.entries()) {
    const first = pairs.slice(0, i).find(([a, b]) => a.role === 'content' && b.index > middle[1].index);
    const last = pairs.slice(i + 1).findLast(([a, b]) => a.role === 'content' && b.index < middle[1].index);
    if (!first || !last) continue;
    // "In Oslo in 2020" for "in 2020 in Oslo": each goes with its preposition.
    const arePhrases = middle[0].role === 'link' && [first, last].every(keepsPreposition);
    if (!arePhrases || first[0].shape === last[0].shape) return [first, last];
  }
  return undefined;
}

/** "Only admins can delete" is not "Admins can only delete". */
function movesLimit({ shared }: Difference): boolean {
  return shared.some(([a, b], i) => {
    const isLimit = a.role === 'negation' || (LIMITS.has(a.sense) && a.sense !== 'can');
    const following = shared.slice(i + 1).find(([term]) => term.role === 'content');
    const previous = shared[i - 1];
    const staysPut = (!following || following[1].index > b.index) && (!previous || previous[1].index < b.index);
    return isLimit && !staysPut && following?.[1].index !== b.index + 1;
  });
}

/** What lies between the first and the last word out of place is the same items, in another order. */
function isShuffledList({ old, next, shared }: Difference): boolean {
  const content = shared.filter(([term]) => term.role === 'content');
  const inNewOrder = content.toSorted(([, a], [, b]) => a.index - b.index);
  const first = content.findIndex((pair, i) => pair[0].sense !== inNewOrder[i]![0].sense);
  const last = content.findLastIndex((pair, i) => pair[0].sense !== inNewOrder[i]![0].sense);
  if (first < 0) return true;
  const before = itemsOf(old.terms.slice(content[first]![0].index, content[last]![0].index + 1));
  const after = itemsOf(next.terms.slice(inNewOrder[first]![1].index, inNewOrder[last]![1].index + 1));
  return before.length > 1 && before.join() === after.join();
}

function itemsOf(terms: Term[]): string[] {
  return splitBefore(terms, (term) => term.pause === ',' || term.pause === '.' || CONJUNCTIONS.has(term.sense))
    .map((item) =>
      item.flatMap((term) => (term.role === 'content' || term.role === 'negation' ? [term.sense] : [])).join(' '),
    )
    .filter(Boolean)
    .sort();
}

/** The same test for two texts that are built differently, where any phrase may move and any verb turn passive. */
export function keepsRolesLoosely(difference: Difference): boolean {
  if (!difference.isReordered && keepsRoles(difference)) return true;
  return ![reordersCode, changesOwner, movesOnly, takesAnothersPlace].some((breaks) => breaks(difference));
}

/** "Only" limits the word after it, so it must not pass from one shared word to another. */
function movesOnly({ old, next, shared }: Difference): boolean {
  const limited = ({ terms }: Statement, { index }: Term): Pair | undefined => {
    const [word] = contentOf(terms.slice(index + 1));
    return shared.find((pair) => word && pair.includes(word));
  };
  return shared.some(([a, b]) => {
    const [was, now] = a.sense === 'only' ? [limited(old, a), limited(next, b)] : [];
    return was !== undefined && now !== undefined && was !== now;
  });
}

/** "Alpha calls beta", then "Beta does not call alpha": each text's subject is the other's object. */
export function exchangesSubject({ shared }: Difference): boolean {
  const content = shared.filter(([term]) => term.role === 'content');
  const isActive = ({ clause: { finite, verb } }: Term): boolean => finite?.key !== 'be' || verb === finite;
  const turns = (from: Part, to: Part): boolean =>
    content.some(
      ([a, b]) =>
        a.part === from &&
        b.part === to &&
        isActive(a) === isActive(b) &&
        a.clause.verb?.sense === b.clause.verb?.sense,
    );
  return turns('subject', 'object') && turns('object', 'subject');
}
