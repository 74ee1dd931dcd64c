import { plainWords } from '../../core/language/scan';
import { endsSentence, sentencesOf } from '../../core/language/sentences';
import {
  ASKS_FIRST,
  EXCLUSIVE,
  FILLERS,
  HALF_SENTENCE,
  NEGATIVE,
  POINTS_AHEAD,
  POSITIVE,
} from '../../core/language/words/documents';
import { endsWithColon } from '../../core/markdown/inline';
import { standsAlone } from './notes';
import type { Lead } from './context';

const LONGEST_WHOLE_LEAD = 140;
/** A longer lead-in is said once, with its list, and not before each item. */
const LONGEST_PREFIX = 60;
/** What is repeated for every item has a bound, or a small file could make memories a thousand times its size. */
const LONGEST_REPEATED = 1000;

/** Where a lead-in goes in the rules below it. `isSaid` tells that it is a rule by itself too. */
export function placeOf(lead: string, isSaid: boolean): Lead['place'] {
  if (isSaid && !introduces(lead)) return 'nowhere';
  return turnsRound(lead) || HALF_SENTENCE.test(lead.slice(-30)) ? 'content' : 'heading';
}

/** Whether the items would say the opposite, or lose their condition, without it. */
function turnsRound(lead: string): boolean {
  const sentences = sentencesOf(lead);
  const pointing = sentences.filter((each) => endsWithColon(each) || POINTS_AHEAD.test(each));
  return (pointing.length > 0 ? pointing : sentences).some((each) => NEGATIVE.test(each) || ASKS_FIRST.test(each));
}

function isLabel(lead: string): boolean {
  return isShort(lead) && !HALF_SENTENCE.test(lead) && !EXCLUSIVE.test(lead) && !standsAlone(lead.replace(/:$/, ''));
}

/** Whether a lead-in and its list are one statement: "Only deploy from: main" would be false of two branches. */
export function isOneStatement(lead: string, items: string[], isParent: boolean): boolean {
  if (!(isParent || introduces(lead)) || isLabel(lead)) return false;
  const areNames = items.length > 1 && items.every((item) => plainWords(item).length <= 6 && !standsAlone(item));
  if (
    EXCLUSIVE.test(sentencesOf(lead).at(-1) ?? '') &&
    (areNames || items.every((item) => /^\p{Ll}/u.test(item)) || HALF_SENTENCE.test(lead))
  )
    return true;
  if (placeOf(lead, false) === 'content') return lead.length > LONGEST_PREFIX || (areNames && !turnsRound(lead));
  // The bullets below a whole sentence are its details and exceptions.
  return areNames || (isParent && !endsWithColon(lead)) || lead.length > LONGEST_WHOLE_LEAD / 2;
}

/** Whether a paragraph above a list or table introduces it. */
export function introduces(text: string): boolean {
  const isLabel = !endsSentence(text) && plainWords(text).length <= 8;
  return endsWithColon(text) || isLabel || isBareBan(text) || POINTS_AHEAD.test(text);
}

/** A ban that leaves it to the lines below to say what is banned: "Never:", "Don'ts", "The following are forbidden." */
export function isBareBan(text: string): boolean {
  if (!NEGATIVE.test(text)) return false;
  const words = plainWords(text);
  const namesNothing = words.every((word) => NEGATIVE.test(word) || FILLERS.has(word));
  return namesNothing || (text.length <= LONGEST_WHOLE_LEAD && /\b(?:the following|as follows)\b/i.test(text));
}

export function isShort(text: string): boolean {
  return plainWords(text).length <= 4;
}

/** Names a group of rules, and does not say whether they are to be followed or avoided. */
export function isGroupLabel(text: string): boolean {
  return isShort(text) && !endsSentence(text) && !NEGATIVE.test(text) && !POSITIVE.test(text);
}

/** A short ban above a list may be about that list. Carrying it needlessly costs less than turning a rule round. */
export function mayBan(text: string): boolean {
  return text.length <= LONGEST_WHOLE_LEAD && NEGATIVE.test(text);
}

/** The part of an introduction that each item repeats. */
export function leadOf(text: string): string {
  if (text.length <= LONGEST_WHOLE_LEAD) return text;
  const sentences = sentencesOf(text);
  // Beside a closing colon, an earlier "these" most often points back.
  const pointsAhead = (sentence: string): boolean =>
    POINTS_AHEAD.test(sentence) && (!endsWithColon(text) || NEGATIVE.test(sentence));
  const points = (sentence: string): boolean => pointsAhead(sentence) || endsWithColon(sentence);
  const lead = sentences.filter(points).join(' ');
  // "For example:" says nothing without the sentence that it follows.
  const isEnough = plainWords(lead).length > 3;
  const kept = sentences.filter((each, index) => points(each) || (!isEnough && (index === 0 || NEGATIVE.test(each))));
  return bounded(kept.join(' '));
}

export function bounded(text: string): string {
  const half = LONGEST_REPEATED / 2;
  return text.length <= LONGEST_REPEATED ? text : `${text.slice(0, half)} … ${text.slice(-half)}`;
}
