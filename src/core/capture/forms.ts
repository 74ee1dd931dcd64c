// The few shapes in which people state what lasts. Most of a prompt is about one task, in the same grammar as a rule
// or a fact, so a shape counts only with a word that marks it. All of these read text that has been `masked`.

import * as w from '../language/words/conversation';
import { isSpecific, matchesAny, re } from './patterns';

const SUBJECT = String.raw`^(?!${w.VERBS} (?:the|an?|all|my|up|to)\b)(?:(?!(?:i|your?|it|that|what|when|if|and|but|so|is|are|not|should|will|an?|yes|lets|new)\b)[^\s,:]+ ){1,5}?`;
const AMOUNT = String.raw`(?:(?:about|at most|at least|up to|set to|capped at|limited to|now) )?(?:\S*\d|CODE_|true\b|false\b|${w.NUMBERS}\b)`;
const COMMAND = String.raw`(?:CODE_|${w.COMMANDS} \S)`;

const SETTINGS = [
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+=(?!CODE_)[^\s(;$]+$/,
  re`^(?!self\.|this\.)[a-z][\w.-]*[_.][\w.-]+(?: ?= ?| is (?:now |set to )?)(?:\d[\w.%]*(?: \w+)?|true|false)\.?$`,
  re`^(?!current |\w+ing (?<!staging ))(?:[a-z]+ ){0,3}${w.SETTINGS}: (?!${w.VERBS} )\S+(?: \S+){0,2}(?<!,)$`,
  re`${SUBJECT}(?<=\b${w.SETTINGS}(?: (?:for|of|in|on)(?: \S+){1,3})? )(?:is|are) (?:${AMOUNT}|(?:at |on )?\S+[.:/_-]\w)`,
  re`${SUBJECT}(?:now )?(?:(?:is|are)(?: now)?(?: \w+)? on|(?:run|listen|live)s? on|uses?) port \d`,
  re`${SUBJECT}(?:now )?(?:is|are|${w.SET_UP_VERBS})(?: ${w.LIMITS})? (?:(?:now|every|about) )?(?:\d[\d.,]*|${w.NUMBERS}) ?${w.UNITS}\b`,
  re`${SUBJECT}(?:(?:is|are) set to \S|\w+ every (?:\d+|${w.NUMBERS}) ${w.UNITS}\b)|^the (?!new )(?:[\w-]+ ){1,3}is (?:now )?\d[\d.]*$`,
  re`^\S+(?: \S+)? is our (?:\S+ ){0,2}${w.SETTINGS}\b`,
];
const NAMED_SETTING = re`^(?:the|our|my) (?:\S+ ){0,2}${w.SETTINGS} is (?:now )?(?<value>\S+(?: \S+){0,3})$`;
const OURS = re`^our (?:\S+ ){1,3}is(?<value>(?: \S+){1,3})$`;
const SET_UP = re`${SUBJECT}(?:(?:now|all|only|always) )?(?:(?=\w+s |(?<=[^']s )(?!use ))(?!uses \d)${w.SET_UP_VERBS}|(?:is|are|gets?) (?:now |all |always |only )?${w.SET_UP_STATES})(?<value> \S.*)`;

/** `MAX_RETRIES=5`, "The timeout is 30 seconds", "Sessions are stored in Redis". */
export function isSetting(s: string): boolean {
  if (matchesAny(SETTINGS, s)) return true;
  const value = NAMED_SETTING.exec(s)?.groups?.value;
  if (value !== undefined && (isSpecific(` ${value}`) || /^(?:our|my|the default)\b/i.test(s))) return true;
  const rest = (SET_UP.exec(s) ?? OURS.exec(s))?.groups?.value;
  return rest !== undefined && isSpecific(rest.split(' ', 3).join(' '));
}

const CHANGES = [
  re`^(?:we(?:'ve| have)? |(?!i |${w.CHANGE_VERBS} )(?:\S+ ){1,6})(?<! be )(?!(?<!${w.SETTINGS} |_\S* )(?:went|\w+creased) )${w.CHANGE_VERBS} (?:\S+ ){0,5}from (?:\S+ ){1,4}to \S`,
  re`^(?:i(?:'ve| have)? )?${w.CHANGE_VERBS} (?:\S+_\S*|(?:\S+ ){0,3}${w.SETTINGS}) (?:from .* )?to \S|^${w.CHANGE_VERBS} from \S+ to \S+$`,
  re`^(?:\S+_\S*|(?:\S+ ){0,3}${w.SETTINGS}) (?:(?:was|has|has been) )?${w.CHANGE_VERBS} to \S|^\S+_\S*:? \S+ ?(?:->|→) ?\d`,
  re`${SUBJECT}(?:was|were|has been) (?:replaced (?:by|with) (?!the |an? )\S|${w.CHANGE_VERBS} to \S*\d)|^we(?: don't|'re not) us(?:e|ing) .* any ?more\b`,
  re`^(?:we(?:'ve| have)? ${w.CHANGE_VERBS}|i(?:'ve| have)? (?:switched|migrated)(?= from)|we(?:'re| are) (?:moving|switching|migrating))(?: \S+){0,4} (?:(?<! on )to|with|off|away from|in favou?r of) (?!the |an? )\S`,
  re`^we(?:'ve| have)? (?:no longer (?:use|support)|picked|used to use .* now|stopped (?:using|supporting)|started using|dropped|adopted|deprecated) `,
  re`^(?:we(?:'ve| have)?|the team(?: has)?) (?:decided|agreed|chose|chosen|settled on|opted|standardi[sz]ed)\b`,
];

/** "The timeout went from 30 to 60 seconds", "We settled on Playwright". */
export function isChange(s: string): boolean {
  return matchesAny(CHANGES, s);
}

const HOW_TOS = [
  re`^(?:in order )?to \w+[^,]{0,60},? (?:you |just )?(?:run \S|use ${COMMAND})`,
  re`^(?:run|build|deploy|start|install|test|lint) (?:the )?(?:\w+ ){0,2}(?:with|via|using) ${COMMAND}`,
  re`^(?:before|after) (?:${w.ROUTINES}|every|each|any)\b[^,]*, \w|^run .*\b(?:before|after) (?:\w+ing|every|each|any)\b`,
];

/** "To deploy, run `make ship`", "Run the linter before every push". */
export function isHowTo(s: string): boolean {
  return matchesAny(HOW_TOS, s);
}

const SCOPE = String.raw`(?:(?:in|for|on|when|before|after) [^,]{1,50}, (?:please )?)?`;
const RULES = [
  re`^${SCOPE}(?:(?:you|we) (?:should |must |will )?)?(?:always|never|(?:don't|do not) ever|only ever) (?!\w+(?:[^e]ed|ing|[^s]s)\b|${w.IRREGULAR_PAST}\b|seen|heard|mind|more|happy|good|an? )\S+ \S`,
  re`^stop \w+ing (?!(?:the|an?|my|any|and|about|to|with|for|on|up|around)\b)\S`,
  re`^(?:prefer|favou?r) \S+.* (?:over|to) \S|^avoid: \S|^we (?:shouldn't|don't want to) use (?!the |an? |my )\S`,
  re`^(?:don't|do not) (?:use|commit) (?!the |an? |my )(?:\S+ ){0,3}(?:\w+s\W*$|anywhere\b)`,
  re`^(?:don't|do not) \w[^,]* (?:without asking|(?:in|to) (?:tests|commit messages|commits|production|the repo))\b`,
  re`^use (?!the |an? |my )\S+(?: \S+)?(?: for (?!the )(?:\w+ )?\w+s| (?:instead of|rather than) \S+| here)\W*$`,
  re`^${SCOPE}use (?!the |an? |my )(?:\S+(?: \S+)? (?:not|never) |(?:\S+ ){1,4}(?:everywhere|in (?:this|the whole) (?:repo|project|codebase)|for (?:all|every\w*))\b)`,
  re`^(?:all|every) (?:\S+ ){1,3}must \w|${SUBJECT}(?:must|should) (?:always|never) \w`,
];

/** "Never commit .env files" and "Use tabs, not spaces", but not "Do not modify any files". */
export function isRule(s: string): boolean {
  return matchesAny(RULES, s);
}

const PREFERENCES = [
  re`^(?:(?:i|we) (?:\w+ly |much )?prefer|(?:the )?(?:user|team) prefers) (?!the |an? |to (?!use)|option|not |previous)\S`,
  re`^i (?:always|never|usually|normally|generally) (?!\w+ed\b|${w.IRREGULAR_PAST}\b|get|forget|see|have|want)\w+ \S`,
  re`^i (?:really )?(?:like|love|hate|dislike|can't stand) (?!the |an? |your |how |what |where |when |to |all )(?:\S+ ){0,2}\w+s\b`,
  re`^my (?:preferred|favou?rite|go-to) `,
];

export function isPreference(s: string): boolean {
  return matchesAny(PREFERENCES, s);
}

const PRACTICES = [
  re`^(?:(?:in|for|on|at) (?:[^\s,]+,? ){1,4})?we (?:(?:also|only|now|still|mostly|usually|don't|do not) )?${w.PRACTICE_VERBS} (?!the |an? |(?<=run )(?:in|into|out) |to \w+ (?:the|with)\b)\S`,
  re`^(?:i use|we(?:'re| are) (?:now |still |currently )?using) (?!the |an? |my )\S|^we(?:'re| are) (?:now |still )?on \w+ v?\d`,
  re`^(?:my|our|this) ${w.PROJECT_NOUNS} is an? (?:\S+ ){1,2}${w.PROJECT_NOUNS}\b`,
  re`^(?:our (?:\S+ ){1,3}|this (?:repo|repository|project|codebase) )(?:${w.SET_UP_VERBS}|(?:is|are) ${w.SET_UP_STATES}) \S`,
];

/** "We deploy on Tuesdays", but not "We deployed it" or "We need to deploy". */
export function isPractice(s: string): boolean {
  return matchesAny(PRACTICES, s);
}
