import { normalize, scan } from '../language/scan';
import { indexTerms } from '../language/terms';
import { PLEASANTRIES } from '../language/words/feelings';
import { STOP_WORDS } from '../language/words/stop-words';
import { withoutInjected } from './injected';
import { withoutOwnOutput } from './own-output';
import { withoutOffTheRecord, withoutPrivateSpans } from './private';
import { scoreOf } from './sentiment';

export interface Exchange {
  userInput: string;
  agentOutput: string;
}

/** How much of each side an episode keeps. */
const SIDE_LENGTH = 4000;
const AGENT_LABEL = '\nAgent: ';

/** The part of an exchange that may be kept. Where the user held something back, the answer may well repeat it. */
export function exchangeOnRecord(userInput: string, agentOutput: string): Exchange {
  const [said = ''] = withoutOffTheRecord([withoutPrivateSpans(userInput)]);
  const answer = said === userInput ? withoutPrivateSpans(agentOutput) : '';
  return { userInput: withoutOwnOutput(withoutInjected(said)).trim(), agentOutput: withoutOwnOutput(answer).trim() };
}

/** The text of the episodic memory that records an exchange. */
export function episodeText({ userInput, agentOutput }: Exchange): string {
  return `User: ${clipped(userInput)}${agentOutput && AGENT_LABEL + clipped(agentOutput)}`;
}

/**
 * From 0 to 1: how much an exchange is worth keeping. Novelty multiplies the rest, so that no repeat is significant
 * however heated or detailed, and emotion alone ("Thanks, amazing!") stays under the default threshold.
 */
export function significanceOf(exchange: Exchange, intensity: number, recentEpisodes: string[]): number {
  const said = clipped(exchange.userInput);
  const own = specificityOf(said);
  // The answer counts only as far as the question does, so a long answer to a greeting stays insignificant.
  const specificity = own + (1 - own) * Math.min(own, specificityOf(clipped(exchange.agentOutput)));
  const weight = Math.min(1, 0.8 * specificity + 0.3 * intensity * Math.min(1, 0.25 + 2 * own));
  return Math.round(100 * noveltyOf(said, recentEpisodes) * weight) / 100;
}

/** Words of substance count, and numbers, paths, code and names count more. */
function specificityOf(text: string): number {
  const pleasantries = new Set(indexTerms(PLEASANTRIES));
  const plain = scan(normalize(text))
    .flatMap(({ text: word }) => (scoreOf(word.toLowerCase()) === 0 ? word : []))
    .join(' ');
  const isSubstantial = (term: string): boolean =>
    !pleasantries.has(term) && !STOP_WORDS.has(term) && /[\p{L}\d]/u.test(term);
  const terms = new Set(indexTerms(plain).filter(isSubstantial));
  const particulars = new Set(text.match(/`[^`]+`|\d[\d.]*|\w[_./]\w\w|[a-z][A-Z]|(?<=[a-z,] )[A-Z]\w+/g));
  return 0.7 * Math.min(1, terms.size / 8) + 0.3 * Math.min(1, particulars.size / 2);
}

/** Only the user's side is compared: an agent words its answer to the same question anew each time. */
function noveltyOf(said: string, episodes: string[]): number {
  const terms = new Set(indexTerms(said));
  const overlaps = episodes.map((episode) => {
    const others = new Set(indexTerms(episode.replace(/^User: /, '').split(AGENT_LABEL, 1)[0] ?? ''));
    const shared = [...terms].filter((term) => others.has(term)).length;
    return shared / (terms.size + others.size - shared || 1);
  });
  return 1 - Math.max(0, ...overlaps);
}

function clipped(text: string): string {
  return text.length <= SIDE_LENGTH ? text : `${text.slice(0, SIDE_LENGTH).toWellFormed()}…`;
}
