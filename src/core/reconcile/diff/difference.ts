import { areEquivalent, isNumeric, likenessOf, type Likeness } from '../../language/parse/likeness';
import type { Statement } from '../../language/parse/statement';
import { contentOf, splitBefore, type Term } from '../../language/parse/word';
import { CHANGES } from '../../language/words/changes';
import { CONJUNCTIONS, POINTED_LINKS, PREPOSITIONS } from '../../language/words/grammar';
import { align, isSameWord } from './align';

/** Content words of the old text, and those that stand in their place in the new. */
export interface Swap {
  from: Term[];
  to: Term[];
  likeness: Likeness | undefined;
}

/** How a new statement differs from an old one. */
export interface Difference {
  old: Statement;
  next: Statement;
  similarity: number;
  /** The words that both have, in the order of the old text. */
  shared: [Term, Term][];
  /** Some shared content stands in another order. */
  isReordered: boolean;
  /** The shared words that are out of order, in runs that moved together. */
  moved: [Term, Term][][];
  swaps: Swap[];
  /** Swaps that change nothing: "listens" for "runs", or "1 minute" for "60 seconds". */
  equivalents: Swap[];
  /** Runs of words, each with some content, that only the new text has. */
  added: Term[][];
  /** The same, of the old text. */
  dropped: Term[][];
  /** Shared content that one text denies and the other does not. A subject is only what the denial is about. */
  flipped: [Term, Term][];
  /** All the words with no partner, links and negations included, but for fillers. */
  unmatched: { old: Term[]; next: Term[] };
}

export function differenceOf(old: Statement, next: Statement, similarity: number): Difference {
  const inOrder = align(old.terms, next.terms);
  const partners = new Map(inOrder.map(([i, j]) => [old.terms[i]!, next.terms[j]!]));
  const taken = new Set(partners.values());
  const moved: [Term, Term][] = [];
  for (const term of old.terms) {
    if (partners.has(term) || term.role === 'filler') continue;
    const partner = next.terms.find((other) => !taken.has(other) && other.role !== 'filler' && isSameWord(term, other));
    if (!partner) continue;
    partners.set(term, partner);
    taken.add(partner);
    moved.push([term, partner]);
  }

  const isLeft = (term: Term): boolean => term.role !== 'filler' && !partners.has(term) && !taken.has(term);
  const shared = [...partners].sort(([a], [b]) => a.index - b.index);
  const difference: Difference = {
    old,
    next,
    similarity,
    shared,
    isReordered: moved.some(([term]) => term.role === 'content'),
    moved: splitBefore(moved, ([a, b], i) => !follows(moved[i - 1]![0], a, old) || !follows(moved[i - 1]![1], b, next)),
    swaps: [],
    added: [],
    dropped: [],
    equivalents: [],
    flipped: shared.filter(
      ([a, b]) => a.denied !== b.denied && a.role === 'content' && a.part !== 'subject' && b.part !== 'subject',
    ),
    unmatched: { old: old.terms.filter(isLeft), next: next.terms.filter(isLeft) },
  };
  let [i, j] = [0, 0];
  for (const [oldEnd, nextEnd] of [...inOrder, [old.terms.length, next.terms.length] as const]) {
    sortGap(old.terms.slice(i, oldEnd).filter(isLeft), next.terms.slice(j, nextEnd).filter(isLeft), difference);
    [i, j] = [oldEnd + 1, nextEnd + 1];
  }
  return difference;
}

/** Only fillers stand between the two. */
function follows(first: Term, second: Term, { terms }: Statement): boolean {
  return (
    first.index < second.index && terms.slice(first.index + 1, second.index).every(({ role }) => role === 'filler')
  );
}

/** How many content words the two texts share. */
export function commonCount({ shared }: Difference): number {
  return shared.filter(([term]) => term.role === 'content').length;
}

/** Sorts what lies between two shared words. "4100" against "4200 behind nginx" is a swap and then an addition. */
function sortGap(removed: Term[], inserted: Term[], into: Difference): void {
  const [from, to] = [contentOf(removed), contentOf(inserted)];
  if (from.length === 0 || to.length === 0) {
    if (from.length > 0) into.dropped.push(removed);
    else if (to.length > 0) into.added.push(inserted);
    else if (turnsLink(removed, inserted, into.old))
      into.swaps.push({ from: removed, to: inserted, likeness: undefined });
    return;
  }
  const alike = alikeIn(from, to);
  // Between backticks, all that differs is one value: `npm ci` against `pnpm install`.
  const isOneSpan = [from, to].every((side) => side.every(({ span }) => span >= 0 && span === side[0]!.span));
  const swap = isOneSpan
    ? { from, to, likeness: alike?.likeness }
    : (alike ?? { from: firstPhrase(from), to: firstPhrase(to), likeness: undefined });
  const before = (terms: Term[], [first]: Term[]): Term[] => terms.filter((term) => term.index < first!.index);
  const after = (terms: Term[], core: Term[]): Term[] => terms.filter((term) => term.index > core.at(-1)!.index);
  sortGap(before(removed, swap.from), before(inserted, swap.to), into);
  // "Was raised from 10 to 20" tells the same change as "went from 10 to 20".
  const retells = swap.from[0] === into.old.change?.verb && swap.to[0] === into.next.change?.verb;
  const isSameChange =
    retells && [swap.from, swap.to].every((side) => side.length === 1 && CHANGES.has(side[0]!.key)) && !swap.likeness;
  (isSameChange || areEquivalent(swap.from, swap.to) ? into.equivalents : into.swaps).push(swap);
  sortGap(after(removed, swap.from), after(inserted, swap.to), into);
}

/** "Has" against "is", "from S3" against "to S3", "in 5 minutes" against "for 5 minutes", "and" against "or". */
function turnsLink(removed: Term[], inserted: Term[], { terms }: Statement): boolean {
  const [was, now] = [removed, inserted].map((side) => side.find((term) => term.start === term.clause.verb?.start));
  if (was && now && was.role === 'link' && now.role === 'link' && [was, now].some(({ key }) => key === 'have'))
    return true;
  const joins = (term: Term): boolean => PREPOSITIONS.has(term.sense) || CONJUNCTIONS.has(term.sense);
  if (!removed.some(joins) || !inserted.some(joins)) return false;
  const isOfAmount = terms[removed.at(-1)!.index + 2]?.shape === 'unit';
  return isOfAmount || [...removed, ...inserted].some((term) => POINTED_LINKS.has(term.sense));
}

export function alikeIn(from: Term[], to: Term[]): Swap | undefined {
  for (const a of from) {
    for (const b of to) {
      const likeness = likenessOf(a, b);
      if (likeness) return { from: wholeValue(a, from), to: wholeValue(b, to), likeness };
    }
  }
  return undefined;
}

/** A number goes with its unit, and a thing with its count or version: "2 spaces", "Node 20". */
function wholeValue(term: Term, terms: Term[]): Term[] {
  const [before, after] = [-1, 1].map((step) => terms.find((other) => other.index === term.index + step));
  if (isNumeric(term)) return after?.shape === 'unit' ? [term, after] : [term];
  return [before, term, after]
    .filter((each) => each !== undefined)
    .filter((each) => each === term || each.shape === 'number');
}

function firstPhrase(terms: Term[]): Term[] {
  const end = terms.findIndex((term, i) => {
    const before = terms[i - 1];
    if (!before || (term.span >= 0 && term.span === before.span)) return false;
    return (
      term.pause !== '' || term.index !== before.index + 1 || term.part !== before.part || term.span !== before.span
    );
  });
  return end < 0 ? terms : terms.slice(0, end);
}

/** The two texts are one sentence with some words exchanged for others. */
export function isParallel({ swaps, added, dropped, isReordered }: Difference): boolean {
  return swaps.length > 0 && added.length + dropped.length === 0 && !isReordered;
}
