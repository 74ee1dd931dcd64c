import { matchesAny, re } from './patterns';
import * as w from '../language/words/conversation';

const NAME = String.raw`(?!(?:The|Our|It|This|That|Everything|Nothing|User)\b)(?:@[\w/-]+|\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?)`;
const withCase = (source: string): RegExp => new RegExp(source, 'u');

const ABOUT_SOMEONE = [
  re`^i(?:'m| am) (?:an? |the )(?:\S+ ){0,3}${w.ROLES}\b|^i(?:'m| am) (?:based|located|colou?r.?blind|new to|responsible for)|^my name is\b`,
  withCase(String.raw`^${NAME}(?: from \S+)? ${w.ADVERB}?${w.HUMAN_VERBS} (?!fine|well|great|now|locally|it\b)\S+ ?\S`),
  withCase(
    String.raw`(?:^|, |[Aa]lways )(?:[Aa]sk|[Pp]ing|[Cc]ontact|[Pp]age|[Tt]alk to|go to|[Cc]heck with|[Rr]each out to) (?:${NAME}|the \S+ team)(?: (?:about|for|before|when|whenever|if you)\b|\.?$)`,
  ),
  re`^(?!i |we |${w.VERBS} )(?:\S+ ){1,6}(?:(?:is|are) (?:responsible for|in charge of|based in)|owns?|maintains?|leads|looks? after|reports to|(?:took|has taken|is taking) over|joined (?:(?:the|our) (?:\S+ )?(?:team|company)|as))\b`,
];

const MENTIONS_A_ROLE = [
  re`\b${w.PEOPLE_VERBS}\b|^${w.ROLES}:`,
  re`\b(?:is|are|as) (?:now )?(?:our|the|my|an?) (?:\S+ ){0,3}${w.ROLES}s?\b(?! \w+(?<!for|on|of|in|at|and|to|who|when)\b)`,
  re`^(?:our|the|my) (?:\S+ ){0,3}${w.ROLES}(?: (?:for|of|on)(?: \S+){1,3})? is\b`,
  re`^(?:the |our )?(?:\S+ ){1,2}${w.GROUPS} (?:handles|manages|runs|reviews|approves)`,
  // Programs handle and run things too, but not these.
  re`\b(?:handles|manages|runs|organi[sz]es|coordinates) .*\b(?:on-call|reviews|hiring|onboarding|calendar|meetings?|retros?|roadmap|budget)\b`,
  withCase(String.raw`\b(?:questions|approvals|reviews|escalations) go (?:to|through) ${NAME}`),
];

/** Says who someone is, what they own or like, or whom to ask. */
export function isAboutSomeone(s: string): boolean {
  return matchesAny(ABOUT_SOMEONE, s);
}

/** For a sentence that is known to be a fact: whether it is a social one. */
export function concernsPeople(s: string): boolean {
  return isAboutSomeone(s) || matchesAny(MENTIONS_A_ROLE, s);
}
