// What rules a sentence out. All of these read text that has been `masked`.

import { matchesAny, re } from './patterns';
import * as w from '../language/words/conversation';

const QUESTIONS = [
  re`[?？]["')]?$|^any (?:idea|chance|thought)`,
  re`^(?:what|why|how|who|where|which)\b|^when ${w.AUXILIARIES} `,
  re`^(?!do not|don't)${w.AUXILIARIES} (?:i|you|we|it|they|there|${w.DETERMINERS}|that|anyone)\b`,
];

const GUESSES = [
  re`\b${w.HEDGES}\b|^(?:say|assume|pretend|for (?:example|instance)|e\.g)\b`,
  re`\b(?:i|we|it|that)'d (?!rather|prefer|like (?:all|every|you to (?:always|never)))`,
];

const SMALL_TALK = [
  re`^(?:thank|thx|cheers|sorry|good|great|nice|cool|awesome|perfect|lgtm|looks|sounds|works|makes sense)`,
  re`^(?:welcome|glad|happy|hope|have an?|see you|talk (?:to you|soon)|never ?mind|no (?:worries|problem|rush|need|luck|idea))\b`,
  re`^(?:don't|do not) (?:worry|bother|know|think|see|care|mind|have)|^(?:todo|fixme|wip)\b`,
  re`^let me|^let's (?!always|never|stick|standardi|go with|.*\b(?:from now on|going forward|everywhere)\b)`,
  re`^always (?:happy|glad|good|nice|a\b)|^never (?:seen|heard|\w+[^e]ed\b)`,
  re`\b(?:i|we) (?:\w+ )?(?:forget|struggle|get confused|mix up)\b|\b(?:mon|fri)days\W*$(?<!\b(?:on|and|or) \w+\W*)`,
  re`\b(?:coffee|lunch|dinner|breakfast|weather|my (?:cat|dog|kids?|brain|head|bad|fault|mistake))\b`,
];

/** A question, a guess, small talk, or words that trail off or open something else. */
export function assertsNothing(s: string): boolean {
  return /(?::|\.\.\.|…)$/.test(s) || matchesAny(QUESTIONS, s) || matchesAny(GUESSES, s) || matchesAny(SMALL_TALK, s);
}

const PRONOUN = '(?:it|that|this|they|he|she|these|those|here|which|everything|nothing|something|both|mine|you)';
const POINTING_SUBJECTS = [
  re`^${PRONOUN}(?:'\w+| ${w.AUXILIARIES}| \w+s| ${w.VERBS}| \w+ed)\b`,
  re`^(?:that|those|same|then|your|its|their|his|her|otherwise|(?:if|after|before|once) (?:that|it|this|so|not))\b`,
];
const NAMES_ITS_SUBJECT = re`^it(?:'s| is) (?:our|team|company|project|the team's) |^everything (?:\w+s|is \w+ed|must)\b.* (?:in|through|via|on|with|as) \S|^you (?:can|have to|need to|must|should (?:always|never)|can't|cannot)\b|^you \w+ .*\bby \w+ing|^everything (?:in|under) \S*[/_]`;

/** "It runs on 8080" means nothing once the sentence before it is gone. */
export function subjectPointsBack(s: string): boolean {
  return matchesAny(POINTING_SUBJECTS, s) && !NAMES_ITS_SUBJECT.test(s);
}

/** "Don't touch it", "when you're done, commit it". */
export function objectPointsBack(s: string): boolean {
  return /^(?:\S+ ){1,3}(?:it|that|them|there|here|anything)\b(?! (?:in|under) \S*[/_])|\b(?:you're|you are|it's) (?:done|finished|ready)|\byou (?:continue|finish|proceed|go on|get a)\b/i.test(
    s,
  );
}

const HERE_AND_NOW = re`\b${w.HERE_AND_NOW}\b`;
const HABIT = re`\b${w.HABITS}\b`;
const TROUBLE = re`\b${w.TROUBLE}\b`;

export function isHabit(s: string): boolean {
  return HABIT.test(s);
}

/** Tied to this moment or this screen. */
export function isPassing(s: string): boolean {
  return HERE_AND_NOW.test(s) && !isHabit(s);
}

export function reportsTrouble(s: string): boolean {
  return TROUBLE.test(s);
}
