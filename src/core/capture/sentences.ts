import { sentencesOf } from '../language/sentences';
import { COMMON_OPENERS, FILLERS, MEMORY_CUES } from '../language/words/conversation';

export interface Sentence {
  /** The sentence in its own words, minus lead-ins. */
  text: string;
  /** The speaker asked for it to be kept: "remember that …", "from now on …". */
  stressed: boolean;
  /** It is in words that a person uses to an agent, and that pasted documentation and plans seldom have. */
  isInOwnVoice: boolean;
}

/** A fact and a request often share a sentence: "We use pnpm, so can you fix the script?" Code is passed over. */
const CODE_OR_JOINT = new RegExp(
  '`[^`]{1,300}`|' +
    String.raw`(?<joint>(?:[,;]| [-–—]|—) ?(?:(?:so|and|but) )?(?=(?:(?:can|could|would|will) (?:you|we)|please|let's|i'll|by the way|btw|fyi|remember that|from now on(?![.!]?$)|(?:(?:later|actually),? ){0,2}scratch|(?:how|why|what) (?:do|does|is|should|can)|any idea)\b)|, so (?=(?:fix|update|change|switch|redo|rewrite|convert|remove|try|go|check|use) ))`,
  'gi',
);
const FILLER = new RegExp(`^(?:${FILLERS})`, 'i');
const CUE = new RegExp(`^(?:${MEMORY_CUES})(?:\\s*[,:–—]\\s*|\\s+(?:- )?)`, 'i');
const TRAILER = /[,;]? (?:by the way|btw|fyi|please|thanks|thank you|for the record|just so you know)(?=[.!]?$)/i;
const LATE_CUE = /^(?:\S+ ){2,12}(?:from now on|going forward)[.!]?$/i;
const OWN_VOICE = /^(?:i|we|our|my)\b/i;
const OWN_CUE = /\b(?:remember that|from now on)\b/i;
const OPENER = new RegExp(`^(?:${COMMON_OPENERS})(?=[ ,'’])`);
const LONGEST = 600;

export function splitSentences(paragraph: string): Sentence[] {
  return sentencesOf(paragraph, 'chat')
    .flatMap(splitOffRequests)
    .map((piece) => piece.trim())
    .filter((piece) => piece !== '' && piece.length <= LONGEST)
    .map(withoutLeadIns);
}

function splitOffRequests(sentence: string): string[] {
  const pieces: string[] = [];
  let from = 0;
  for (const { 0: mark, index, groups } of sentence.matchAll(CODE_OR_JOINT)) {
    if (groups?.joint === undefined) continue;
    // "From now on, please …" and "When you commit, please …" are one thought.
    if (index - from < 80 && isPreamble(sentence.slice(from, index).trim())) continue;
    pieces.push(sentence.slice(from, index));
    from = index + mark.length;
  }
  return [...pieces, sentence.slice(from)];
}

function isPreamble(words: string): boolean {
  return /^(?:when|whenever|if|before|after|in|for|to)\b[^,]*$/i.test(words) || !withoutLeadIns(`${words}, `).text;
}

function withoutLeadIns(sentence: string): Sentence {
  let text = sentence;
  let stressed = false;
  for (;;) {
    const cue = CUE.exec(text);
    const leadIn = cue ?? FILLER.exec(text);
    if (!leadIn) break;
    stressed ||= cue !== null;
    text = text.slice(leadIn[0].length);
  }
  // Only an ordinary word gets a capital: `pnpm` and `nudge_interval` are spelt as they are.
  if (text !== sentence && OPENER.test(text)) text = text.charAt(0).toUpperCase() + text.slice(1);
  return {
    text: text.replace(TRAILER, ''),
    stressed: stressed || LATE_CUE.test(text),
    isInOwnVoice: OWN_VOICE.test(text) || (stressed && OWN_CUE.test(sentence)),
  };
}
