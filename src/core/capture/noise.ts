// What rules a sentence out. All of these read text that has been `masked`.

import * as w from '../language/words/conversation';
import { matchesAny, re } from './patterns';

const NOT_ASSERTED = [
  re`[?？]["')]?$|(?::|\.\.\.|…)$`,
  re`^(?:what|why|how|who|where|which)\b|^(?:when )?(?!do not|don't)${w.AUXILIARIES} (?:i|you|we|it|they|there|the|this|that)\b`,
  re`\b${w.HEDGES}\b`,
];

/** A question, a guess, or words that trail off or open something else. */
export function assertsNothing(s: string): boolean {
  return matchesAny(NOT_ASSERTED, s);
}

const POINTS_BACK = re`^for(?: [^\s,]+){1,3}$|^(?:\S+ ){0,3}(?:it|its|them|they|he|she|those|these|there|(?<!^\w+ \w+s )that|this(?! ${w.PROJECT_NOUNS}\b))\b|^(?:\S+ ){4}(?:it|them|that)\W*$`;

/** "It runs on 8080" and "Never do that" mean nothing once the sentence before them is gone. */
export function pointsBack(s: string): boolean {
  return POINTS_BACK.test(s);
}

const HERE_AND_NOW = re`\b${w.HERE_AND_NOW}\b`;
const TROUBLE = re`\b${w.TROUBLE}\b`;

/** Tied to this moment or this screen. */
export function isPassing(s: string): boolean {
  return HERE_AND_NOW.test(s);
}

export function reportsTrouble(s: string): boolean {
  return TROUBLE.test(s);
}
