// The shapes in which people state what lasts. All of these read text that has been `masked`.

import { isHabit, objectPointsBack, reportsTrouble } from './noise';
import { isSpecific, matchesAny, re } from './patterns';
import * as w from '../language/words/conversation';

const ORDER = re`^(?:(?:in|for|on) [^,]{1,50}, (?:please )?)?(?:always |never )?${w.VERBS}\b(?![-.:/])`;
const COMMAND = String.raw`(?:CODE_|${w.COMMANDS} \S)`;

const SETTING_NAME = `(?:port|version|database|language|framework|manager|runtime|region|branch|timeout|interval|limit|size|ttl|count|level|url|host|stack|style|linter|formatter|runner|owner|maintainer|lead)`;
const SETTINGS = [
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+=[^\s(;]+$/,
  re`^(?!self\.|this\.)[a-z][\w.-]*[_.][\w.-]+ ?= ?(?:\d[\w.%]*|true|false|CODE_)\.?$`,
  re`^(?:[a-z]+ ){0,3}${SETTING_NAME}: \S+(?: \S+){0,5}$`,
];

/** `MAX_RETRIES=5`, "Package manager: pnpm". */
export function isSetting(s: string): boolean {
  return matchesAny(SETTINGS, s);
}

const CHANGES = [
  re`\b${w.CHANGE_VERBS}\b.*\bfrom \S.* to \S|\b(?:updated|adjusted|cut|set|gone) (?:\S+ ){0,5}from \S*\d.* to \S|\S ?(?:->|→) ?\d`,
  re`^(?!i |${w.CHANGE_VERBS} )\S.*\b${w.CHANGE_VERBS}\b(?:(?: \S+){0,5} (?:to|with|on|by|in favou?r of)| (?:off|away from)) \S`,
  re`^(?:i(?:'ve| have)? )?(?:switched|migrated) to (?!the |an? |branch )|^i(?:'ve| have)? moved to `,
  re`^(?:i(?:'ve| have)? )?(?:${w.CHANGE_VERBS}|set) (?:\S+_\S*|(?:\S+ ){1,3}${SETTING_NAME}) to \S`,
  re`\bno longer\b|(?:n't| not) (?:use|using|support|supporting) .*any ?more|\b(?:was|used to be) \S*\d.*\bnow\b`,
  re`^we(?:'ve| have)? (?:used to \w+ .*\bnow\S*|stopped (?:using|supporting)|started using|dropped|adopted|deprecated|retired) `,
  re`\b(?:was|were) (?:removed|introduced|deprecated) in (?:release |version |v)\d`,
];
const SCRATCH_WORK =
  /\b(?:variable|function|helper|method|import|line|loop|button|comment|ticket|card|meeting|call|on to)s?\b|\b(?:count|usage|coverage) went\b|\b(?:this(?! (?:week|month|sprint|morning|repo|project))|that|it|other)\b|\bwent (?:to|on|with)\b/i;

/** "The timeout went from 30 to 60 seconds", but not "I renamed the variable to count". */
export function isChange(s: string): boolean {
  const isOrder = ORDER.test(s) && /^\S+ (?:the|all|my|an?)\b/i.test(s);
  return matchesAny(CHANGES, s) && !isOrder && !SCRATCH_WORK.test(s) && !reportsTrouble(s);
}

const DECISIONS = [
  re`^(?:decided|agreed) (?:to|on|that) |^(?:we|i|the team)(?:'ve| have| has)? (?:decided|agreed|chose|chosen|settled on|opted|picked|went with)\b`,
  re`^we(?:'re| are) (?:going|sticking|standardi[sz]ing) (?:with|on)\b|^let's (?:always|never|stick|standardi)`,
  re`^we(?:'ll| will| won't) (?:not |only )?(?:be )?(?:us(?:e|ing)|support(?:ing)?|standardi[sz]e) (?!the |an? )`,
  re`^(?:let's|we'll|we will) .*\b(?:from now on|going forward|everywhere)\b`,
];

export function isDecision(s: string): boolean {
  return matchesAny(DECISIONS, s) && !/\b(?:for now|this (?:time|one)|(?:with|on|to \w+) (?:it|that)\b)/i.test(s);
}

const HOW_TOS = [
  re`^(?:in order |how )?to (?!(?:start|begin|recap|summari[sz]e|confirm)(?: with)?,)(?:${w.VERBS}|\w+[^,]{0,60}[,:])`,
  re`^(?:before|after|when|while) (?:\w+ing|you|an?|every|each|any)\b[^,]*(?:, | (?=always|never|run|use))(?:please )?(?:always|never|don't|make sure|you|we|${w.VERBS})\b|^whenever\b|^(?:every|each|any) ?time \S`,
  re`^(?:if|for|when) \S[^,]{0,80}, (?:you |just )?(?:run|restart|clear|delete|copy|kill|reset|roll back|use|rerun|re-run|regenerate|bump|update|ask|page|ping)\b`,
  re`^you (?:can|have to|need to|must) .*\b(?:with|by|via|using|before|after|first)\b|^you ${w.VERBS} .*\bby \w+ing`,
  re`^the (?:\S+ ){0,3}(?:way to|trick (?:to|for|is)|command (?:to|for)|process|procedure|workflow|steps) .*\b(?:is|are)\b`,
  re`^(?:run|use) ${COMMAND}.*\bto \w|^(?:run|build|deploy|start|install|test|lint|format|\w*generate) .*\b(?:with|via|using) ${COMMAND}`,
  re`^first,? ${w.VERBS} .*\bthen\b(?!.*\b(?:tell|show|let)\b)`,
];

export function isHowTo(s: string): boolean {
  return matchesAny(HOW_TOS, s) && !/\b(?:i|me|my|was)\b/i.test(s) && !objectPointsBack(s);
}

const PREFERENCES = [
  re`^(?:prefers|likes|dislikes|favou?rs) \w|^i(?:'d| would)? prefer (?:that you|you|it (?:if|when)) |^i(?:'m| am) an? \S+ (?:user|person)`,
  re`^(?:i|we)(?:'d| would)? ${w.ADVERB}{0,2}(?:prefer|rather|like|love|hate|dislike|favou?r|avoid|can't stand|tend to)\b(?! (?:it|that|how|what|where|when (?:it|that)|you|your|the (?:way|new|idea|first|second|look))\b)`,
  re`^my (?:preferred|favou?rite|preference)\b|^i(?:'m| am) (?:not )?an? (?:big |huge )?fan of|^call me\b|^whenever i (?:say|ask)`,
  re`^(?:i|we)(?: don't| do not| never| always|'d)? (?:want|like|expect) (?:all|every|any|no|(?!an? |the )\w+ \w+s to be|\w+[^i]s|you to (?:always|never))\b`,
];

export function isPreference(s: string): boolean {
  return matchesAny(PREFERENCES, s);
}

const PROHIBITIONS = [
  re`^(?:you (?:should |must )?)?(?:always|never|only (?:ever )?${w.VERBS}|avoid|prefer|favou?r|don't|do not|stop \w+ing|stick (?:to|with))\b`,
  re`^no \S.* (?:in|on|to|after|without|allowed|ever)\b|^\w+s,? (?:not|over|instead of) \w+s\b`,
];
const NORMS = [
  re`\S (?:must|mustn't|(?:should|shall)(?:n't| not| never| always| only)|ha(?:s|ve) to|can(?:not|'t| only| never) (?:be|exceed))\b(?<!\b(?:i|we) have to)`,
  re`\S (?:is|are)(?:n't| not)? (?:required|mandatory|forbidden|banned|allowed|prohibited|deprecated|preferred|off.limits)\b`,
  re`^(?:all|every|each|any|new|\w+s|\w+ \w+s) (?:\S+ ){0,4}should\b(?! (?:now|pass|be (?:green|passing)))|^only (?:\S+ ){1,4}(?:can|may)\b`,
  re`^it(?:'s| is) (?:\S+ ){1,2}(?:policy|convention|practice|rule)\b`,
];
const TASK = re`^${w.TASK_VERBS} `;
const STANDING_ORDERS = [
  re`\b(?:(?:before|after|when) (?:\w+ing|you|every|each|any)|(?:for|in|on) (?:all|every|any|new)|every \w+)\b(?<!\b(?:every|all) (?:file|line|one)s?)(?! (?:the )?(?:file|line)s?\W*$)`,
  re`\b(?:in|for|across|throughout) (?:this|the whole|the) (?:repo|project|codebase)\b(?<=^use .*|\b(?:this|whole) \w+)`,
  re`^(?:(?:in|for|on) [^,]+, )?use (?!the |that |an? |my |your ).*\b(?:for|not|instead of|rather than|over|in|to)\b`,
  // A bare plural speaks of all such things: "Keep pull requests small", against "Keep the pull request small".
  re`^(?:(?:in|for|on) [^,]+, )?(?:keep|write|name|put|prefix|indent|store|wrap|treat|mark|pin|format|log|sort|tag|sign|squash|follow|document|validate) (?!the |that |an? |it |my |some |\S+ for )(?:\S+ ){0,2}\w+s (?!for (?:the|this|\S*[_.]\w))\S`,
  re`^use the .*\b(?:instead of|rather than) (?!the |an? )(?:\S+ )?\w+s\W*$`,
  re`^be (?:\w+ )?(?:concise|brief|terse|direct|explicit|consistent)\b`,
];

/** "Never commit .env files" and "Use tabs in Makefiles", but not "Use the other file". */
export function isRule(s: string): boolean {
  if (objectPointsBack(s) || /, just\b/i.test(s)) return false;
  if (matchesAny(PROHIBITIONS, s) || matchesAny(NORMS, s)) return true;
  const order = s.replace(/^(?:try|be sure|make sure|remember) to /i, '');
  return ORDER.test(order) && (isHabit(s) || (!TASK.test(order) && matchesAny(STANDING_ORDERS, order)));
}

const SETUPS = [
  re`^(?:i|we)(?:'m|'re| am| are) (?:now |still |currently )?(?:(?:on|using|running) (?!(?:it|the|into|out|late|track|my|an?|tests?|some)\b)|an? \S+ (?:shop|team|company))`,
  re`^we (?:only )?(?:have (?!(?:an?|some) (?:\S+ )?(?:problem|bug|issue|meeting|call|demo|error|test|conflict|deadline)|to\b|been\b|\w+ed\b)|keep (?!\w+ing))`,
  re`^(?:we|you) (?:can't|cannot|can only|need (?!to\b|an? |more|some|the ))|^(?:we|i)(?:'ve| have) always \w`,
  re`^there(?:'s| is| are) (?:no|only|an?|\d+|two|three) .*\b(?:limit|environment|database|cluster|policy|rule|quota|cap|freeze|per)s?\b`,
];
const OUR_VERB = re`^(?:we|i) ${w.ADVERB}{0,3}(?<verb>[a-z-]+)\b`;
const NOT_A_PRACTICE = re`^(?:need|want|have|get|see|know|think|mean|understand|agree|appreciate|keep|am|are|can|cannot|will|won|should|don|didn|haven|just|really|like|love|hate|remember|notice|expect|read|set|put|go|owe|promise|apologi[sz]e|give|take|say|ask|click|try|recall|${w.IRREGULAR_PAST}|\w+ed)$`;

/** "We squash before merging", but not "We squashed it" or "We need to squash". */
export function isPractice(s: string): boolean {
  const clause = s.replace(/^(?:in|for|on|at|around) (?:[^,]{1,50},|\S+(?: \S+){0,2}(?= (?:we|i)\b)) /i, '');
  if (matchesAny(SETUPS, clause)) return true;
  const verb = OUR_VERB.exec(clause)?.groups?.verb;
  if (verb === undefined || objectPointsBack(clause) || /^\S+ just\b/i.test(clause)) return false;
  if (/^i (?:don't|do not)\b/i.test(clause) && verb !== 'use' && !isSpecific(clause)) return false;
  return !NOT_A_PRACTICE.test(verb) || (isHabit(s) && !/ed$|^(?:said|thought|knew|saw|had|got)$/.test(verb));
}
