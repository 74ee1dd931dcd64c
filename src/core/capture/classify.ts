import type { MemoryType } from '../memory';
import { isChange, isHowTo, isPractice, isPreference, isRule, isSetting } from './forms';
import { assertsNothing, isPassing, pointsBack, reportsTrouble } from './noise';
import { masked } from './patterns';
import { concernsPeople, isAboutSomeone } from './people';
import type { Sentence } from './sentences';

const PROCEDURE = /\b(?:before|after) (?:\w+ing|you|every|each|any)\b|^(?:always )?(?:run|install|\w*generate) /i;
/** A longer sentence is reasoning aloud, whatever it opens with. */
const MOST_WORDS = 25;

/** The type of the lasting fact that a sentence states, or null when it states none. When in doubt, null. */
export function classify({ text, stressed }: Sentence): MemoryType | null {
  const s = masked(text);
  if (assertsNothing(s) || pointsBack(s) || !(stressed ? s.includes(' ') : lasts(s))) return null;
  if (concernsPeople(s)) return 'social';
  return !isPreference(s) && (isHowTo(s) || PROCEDURE.test(s)) ? 'procedural' : 'semantic';
}

function lasts(s: string): boolean {
  if (s.split(' ').length > MOST_WORDS) return false;
  // "We moved from Jest to Vitest yesterday" outlives the day on which it was said.
  if (isChange(s)) return true;
  if (isPassing(s)) return false;
  if (isRule(s) || isPreference(s) || isHowTo(s)) return true;
  return !reportsTrouble(s) && !/\bit\b/i.test(s) && (isSetting(s) || isPractice(s) || isAboutSomeone(s));
}
