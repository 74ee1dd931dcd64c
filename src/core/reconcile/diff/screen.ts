import type { Statement } from '../../language/parse/statement';
import { contentOf } from '../../language/parse/word';
import { normalize } from '../../language/scan';
import { PRESENT_MARKS } from '../../language/words/grammar';
import type { Fact } from '../verdict';

/**
 * A quick test of whether a memory has enough in common with a statement to be worth reading. It looks for the start
 * of each word anywhere in the text, so it errs towards yes.
 */
export function screenFor({ words, change, terms }: Statement): (memory: Fact) => boolean {
  const probes = contentOf(words).map(({ text, key, sense }) => [
    ...new Set([text.toLowerCase(), key, sense].map((form) => form.slice(0, 5))),
  ]);
  // Like a stated change, a fact with "now" may replace a memory that is worded quite differently.
  const isNews = terms.some(({ key }) => PRESENT_MARKS.has(key));
  return ({ content }) => {
    const text = normalize(content).toLowerCase();
    // About 60% of a text's words are content, and no rule relates two texts that share under 60% of the shorter's.
    const needed = Math.floor(0.6 * Math.min(probes.length, 0.6 * text.split(' ', 40).length));
    let missing = change
      ? Math.min(needed, probes.length - change.from.length - change.to.length > 2 ? 1 : 0)
      : isNews
        ? Math.min(needed, 2)
        : needed;
    for (let i = 0; missing > 0 && i + missing <= probes.length; i++) {
      if (probes[i]!.some((form) => text.includes(form))) missing--;
    }
    return missing === 0;
  };
}
