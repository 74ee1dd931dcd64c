// English keeps the simple present for what lasts ("sessions expire") and other tenses for what happens ("the session
// expired", "is expiring"). So a plain statement counts when it has a subject that can be named, and that tense.

import { isHabit } from './noise';
import { isSpecific, matchesAny, re } from './patterns';
import * as w from '../language/words/conversation';

const SUBJECT = String.raw`^(?<subject>(?:\S+ ){1,9}?)`;
const NOT_A_NOUN = String.raw`(?<!\b(?:${w.DETERMINERS}|${w.PREPOSITIONS}|of|and|that|which|\d+) )`;
const AFTER_PLURAL = String.raw`(?<=(?:[^s]s|CODE_|people|data|\band \S+) ${w.ADVERB}{0,2})`;
const NO_VERB_FOLLOWS = String.raw`(?! (?:is|are|was|were|of|must|should)\b)`;
const BEGINS_OBJECT = String.raw`(?= (?:${w.DETERMINERS}|${w.PREPOSITIONS}|${w.FREQUENCIES}|up|out|off|CODE_|\w+-\w+|\d\S*|\S*/\w+)\b)`;

/** Tried in order: a known verb is surer than a word that merely stands where a verb would. */
const CLAUSES = [
  re`${SUBJECT}${w.ADVERB}{0,2}(?<copula>is|are|gets?(?= \w+ed\b))(?:n't| not)? (?<rest>.+)`,
  re`${SUBJECT}${w.ADVERB}{0,2}${NOT_A_NOUN}(?:${w.STATIVE_VERBS}e?s|has|\w+[^aeiou]ies|wants|prefers|likes)${NO_VERB_FOLLOWS} (?<rest>.+)`,
  re`${SUBJECT}(?:(?:does|do)(?:n't| not) |${w.ADVERB}{0,2}${AFTER_PLURAL})(?:${w.STATIVE_VERBS}|want|prefer) (?<rest>.+)`,
  re`${SUBJECT}${w.ADVERB}{0,2}${NOT_A_NOUN}(?<guessed>[a-z-]{2,}[^sui' ]s|${AFTER_PLURAL}[a-z]{3,}(?<!ed|ing|ly|\b${w.PREPOSITIONS}|\b${w.DETERMINERS}|\b${w.IRREGULAR_PAST}|\b${w.AUXILIARIES}|and|but))${BEGINS_OBJECT} (?<rest>.+)`,
];

const NOT_SUBJECTS = [
  re`\b(?:i|we|you|it|me|there|what|why|how|when|if|whether|but|${w.IRREGULAR_PAST}|is|are|will)\b|\bthat $|^\d+ |^(?:build|job|run|pipeline|test|step) #?\d+ `,
  // "Added two tests for …", "Working on the …": a progress note with its subject left out.
  re`^(?:\w+ed|\w+ing) (?:${w.DETERMINERS}|${w.PREPOSITIONS}|\d+|two|three|some|more|up|out)\b`,
  re`^(?:(?:the|my|one|another) |(?=next ))(?:(?:only|real|main|root|new|other|actual|current|full|whole) )?${w.PASSING_SUBJECTS} $`,
  re`^the (?:last|latest|previous|other|second|first|next) |^(?:now|step \d+) `,
  // "Update the docs to match" has the shape of a statement; "Build artifacts go in dist" only begins like an order.
  re`^(?:${w.ORDER_VERBS}|write|run|use|create|check|delete|generate|keep|set|send|put) $`,
  re`^${w.VERBS} (?:the|an?|all|my|our|some|up|out|to|sure|me|for|with)\b`,
];

const PASSING_STATE = re`^(?:(?:\w+ly|now|all|very|pretty|quite|much|almost|super|just|already|not) ){0,2}(?:${w.PASSING_STATES}(?![\w-])(?! (?:to \d|by|with|through|via|in CODE_|${w.FREQUENCIES}|after \d))|been\b|that\b|\w+ing\b(?<!\b(?:string|staging|using|spring|nothing)))`;
const DESCRIPTIONS = [
  re`^${w.ADVERB}{0,2}(?:\w+ed|built|kept|written|run|sent|set|done|held|read|cut|made|taken|shown|hidden|driven|frozen)\b`,
  re`^${w.ADVERB}{0,2}(?:in|on|at|under|behind|our|the|an?|for|every|always|never|to) \S|^(?:\w+ )?\w+-\w+`,
  re`^(?:immutable|idempotent|optional|public|private|stateless|lowercase|uppercase|nullable|unique|available|responsible)\b`,
];
const WHAT_IS_SEEN = re`^the (?:\S+ ){1,3}(?:shows?|says?|indicates?|mentions?|suggests?|looks?)\b|\b(?:when|after|if) i\b|^\D* now\W*$`;
const MAY_BE_SEEN = re`^the (?:\S+ ){1,3}${w.SCREEN_VERBS}(?:e?s)? (?!on |in |through |from |to |behind |its own )(?<!n't \w+ |n't |not \w+ )`;
const FREQUENCY = re`\b${w.FREQUENCIES}\b`;
/** "The README needs a section" asks for one. "PRs need two approvals" is a rule. */
const WISH = /^(?:the|my) (?:\S+ ){1,3}needs? (?:an?|some|more|work|\w+ing|to be \w+ed\W*$)\b/i;

export function isStatement(s: string): boolean {
  if (WISH.test(s) && !isSpecific(s.replace(/^.* needs? /, ''))) return false;
  if (WHAT_IS_SEEN.test(s)) return false;
  for (const pattern of CLAUSES) {
    const { subject, copula, guessed, rest } = pattern.exec(s)?.groups ?? {};
    if (subject === undefined || rest === undefined || matchesAny(NOT_SUBJECTS, subject)) continue;
    if (guessed !== undefined) return !/^\w+(?:ed|ing) /.test(subject) && (isSpecific(s) || FREQUENCY.test(rest));
    if (copula === undefined && MAY_BE_SEEN.test(s) && !isSpecific(s) && !FREQUENCY.test(s) && !isHabit(s))
      return false;
    if (copula === undefined) return !/^(?:\w+ed|been|gone|done)\b/.test(rest) || !/ ha(?:s|ve) /.test(s);
    if (PASSING_STATE.test(rest)) return false;
    if (isHabit(s) || /\b(?:mode|flag|option|setting) is (?:on|off)\b/i.test(s)) return true;
    return isSpecific(` ${rest}`) || matchesAny(DESCRIPTIONS, rest) || /^(?:our|my)\b|\bdefault\b|_/i.test(subject);
  }
  return false;
}
