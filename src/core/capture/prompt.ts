// For a hook that sees each prompt on its way to an agent.
import { splitBlocks } from './blocks';
import { isChange, isPractice, isPreference, isRule } from './forms';
import { withoutInjected } from './injected';
import { messagesIn } from './messages';
import { assertsNothing } from './noise';
import { withoutPasted } from './pasted';
import { masked, matchesAny, re } from './patterns';
import { splitSentences, type Sentence } from './sentences';

/** People give an instruction before a long paste or after it. */
const EDGE_LENGTH = 2000;

const CORRECTIONS = [
  re`\bi (?:already |just |have |'ve )?(?:told|asked) you\b|\bhow many times\b|\byou (?:keep|always|never) \w|\bnext time\b`,
  re`\b(?:don't|do not|never) .*\b(?:again|any ?more|ever)\b|\b(?:in (?:the )?future|every time|make sure (?:you|to) (?:always|never))\b`,
  re`^use .* (?:instead of|rather than) `,
];
/** Read before the lead-ins are dropped, as "no" is one. */
const REFUSAL = re`^(?:no|nope|wrong)[,.!]? (?:we|use|don't|do not|never|always)\b`;

/** What a person typed of a hook's `prompt`. Empty when all of it is a client's own, such as a task's notification. */
export function personsWords(prompt: string): string {
  return withoutInjected(prompt).trim();
}

/** Whether a prompt seems to correct the agent, or to lay down something that should outlast the task. */
export function looksLikeInstruction(prompt: string): boolean {
  return messagesIn([prompt])
    .map(withoutPasted)
    .flatMap((text) => (text.length > 2 * EDGE_LENGTH ? [text.slice(0, EDGE_LENGTH), text.slice(-EDGE_LENGTH)] : text))
    .flatMap(splitBlocks)
    .some(({ text }) => REFUSAL.test(masked(text)) || splitSentences(text).some(instructs));
}

function instructs({ text, stressed }: Sentence): boolean {
  const s = masked(text);
  if (assertsNothing(s)) return false;
  return stressed || matchesAny(CORRECTIONS, s) || [isRule, isPreference, isPractice, isChange].some((is) => is(s));
}
