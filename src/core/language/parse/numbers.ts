import { MONTHS } from '../words/nouns';
import { MAGNITUDES } from '../words/quantities';
import type { Word } from './word';

/** "March 3rd" is "3 March". */
export function putDayFirst(word: Word, i: number, words: Word[]): void {
  if (!MONTHS.has(word.key)) return;
  const [before, after] = [words[i - 1], words[i + 1]];
  if (before && isDay(before)) {
    words[i - 1] = asNumber(before, parseInt(before.key));
  } else if (after?.pause === '' && isDay(after)) {
    words[i] = { ...asNumber(after, parseInt(after.key)), pause: word.pause };
    words[i + 1] = { ...word, pause: '' };
  }
}

/** "Four hundred" is 400. */
export function multiply(word: Word, i: number, words: Word[]): void {
  const [factor, amount] = [MAGNITUDES.get(word.text.toLowerCase()), words[i - 1]];
  if (!factor || word.pause !== '' || amount?.shape !== 'number' || Number.isNaN(Number(amount.key))) return;
  words[i - 1] = { ...asNumber(amount, Number(amount.key) * factor), end: word.end };
  word.role = 'filler';
}

function isDay({ key }: Word): boolean {
  return /^[0-3]?\d(?:st|nd|rd|th)?$/.test(key);
}

function asNumber(word: Word, value: number): Word {
  return { ...word, key: String(value), sense: String(value), shape: 'number' };
}
