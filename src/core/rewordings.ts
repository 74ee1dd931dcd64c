import { plainWords } from './language/scan';

/** How far apart in their lists an old and a new text may stand. This keeps the work linear. */
const REACH = 100;
const LEAST_OVERLAP = 0.5;

/** Pairs removed texts with the added ones that most likely reword them. Gives, by added index, the removed index. */
export function pairRewordings(removed: string[], added: string[]): Map<number, number> {
  const removedWords = removed.map(wordsOf);
  const candidates = added.flatMap((text, to) => {
    const words = wordsOf(text);
    const first = Math.max(0, Math.floor((to * removed.length) / added.length) - REACH);
    const near = removedWords.slice(first, first + 2 * REACH);
    const scored = near.map((old, index) => ({ to, from: first + index, overlap: overlapOf(old, words) }));
    const closest = scored.filter(({ overlap }) => overlap >= LEAST_OVERLAP).sort((a, b) => b.overlap - a.overlap);
    return closest.slice(0, 3);
  });

  const pairs = new Map<number, number>();
  const taken = new Set<number>();
  for (const { from, to } of candidates.sort((a, b) => b.overlap - a.overlap)) {
    if (pairs.has(to) || taken.has(from)) continue;
    pairs.set(to, from);
    taken.add(from);
  }
  return pairs;
}

function wordsOf(text: string): Set<string> {
  // Chinese and Japanese have no spaces, so each character counts as a word.
  return new Set(plainWords(text).flatMap((word) => (/^[\u3041-\u9fff]/.test(word) ? [...word] : word)));
}

/** The share of the longer text's words that both have. */
function overlapOf(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return shared / Math.max(one.size, other.size, 1);
}
