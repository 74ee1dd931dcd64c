import type { Match } from './blend';

// Which matches are put before a model that did not ask for them. A search shows more, since its caller can pass over
// what does not fit. docs/agents.md has the figures.

const MOST = 5;
const SHARE_WEIGHT = 0.2;
/** One memory must be this near, or nothing bears on the prompt. Beside that one, the others may be less so. */
const LEAST_BEST = 0.35;
const LEAST = 0.25;
/** With no vector, a memory must hold this share of the prompt's words. */
const LEAST_SHARE = 0.5;

export function worthSaying<Item extends Pick<Match, 'share'> & { cosine?: number }>(bestFirst: Item[]): Item[] {
  const reaches =
    (least: number) =>
    ({ cosine, share }: Item): boolean =>
      cosine === undefined ? share >= LEAST_SHARE : cosine + SHARE_WEIGHT * share >= least;
  return bestFirst.some(reaches(LEAST_BEST)) ? bestFirst.filter(reaches(LEAST)).slice(0, MOST) : [];
}
