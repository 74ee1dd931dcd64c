import type { Word } from '../../language/parse/word';

export function isSameWord(a: Word, b: Word): boolean {
  if (a.spelling !== undefined && b.spelling !== undefined) return a.spelling === b.spelling;
  if (a.isName && b.isName && a.key === b.key) return endsInS(a) === endsInS(b);
  return a.sense === b.sense || a.key === b.key;
}

function endsInS({ text }: Word): boolean {
  return /s$/i.test(text);
}

/** The heaviest common subsequence of two texts, as pairs of positions. Content outweighs the words between it. */
export function align(a: Word[], b: Word[]): [number, number][] {
  const width = b.length + 1;
  const best = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      const at = i * width + j;
      best[at] = Math.max(best[at + 1]!, best[at + width]!, best[at + width + 1]! + weight(a, i, b, j));
    }
  }

  const pairs: [number, number][] = [];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const at = i * width + j;
    const gain = weight(a, i, b, j);
    if (gain > 0 && best[at] === best[at + width + 1]! + gain) pairs.push([i++, j++]);
    else if (best[at] === best[at + width]) i++;
    else j++;
  }
  return pairs;
}

/** Of two equal words, the one with the same neighbour and the same punctuation is the better partner. */
function weight(a: Word[], i: number, b: Word[], j: number): number {
  const [word, other] = [a[i]!, b[j]!];
  if (!isSameWord(word, other) || (word.role === 'filler' && other.role === 'filler')) return 0;
  const context =
    Number(a[i - 1]?.key === b[j - 1]?.key) +
    Number(a[i + 1]?.key === b[j + 1]?.key) +
    Number(word.pause === other.pause);
  return (word.role === 'content' ? 20 : 8) + context;
}
