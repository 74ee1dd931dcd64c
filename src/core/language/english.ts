import { plainWords } from './scan';
import { ENGLISH_MARKS, FOREIGN_MARKS } from './words/foreign';

/**
 * Whether a text reads as English. Terse notes have no grammar to tell by ("cache ttl: 6 hours"), so a text in Latin
 * letters counts as English unless another language's letters and small words outnumber English ones.
 */
export function isEnglish(text: string): boolean {
  let lead = 0;
  for (const word of plainWords(text.replace(/`[^`]*`/g, ' '))) {
    if (ENGLISH_MARKS.has(word)) lead++;
    else if (FOREIGN_MARKS.has(word) || /[^ -~]/.test(word)) lead--;
  }
  return lead >= 0;
}
