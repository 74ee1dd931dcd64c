import { contentTerms } from '../language/terms';

// Which matches are put before a model that did not ask for them. A search shows more, since its caller can pass over
// what does not fit. docs/agents.md has the figures.

const MOST = 5;
const SHARE_WEIGHT = 0.2;
/** One memory must be this near, or nothing bears on the prompt. Beside that one, the others may be less so. */
const LEAST_BEST = 0.35;
const LEAST = 0.25;
/** With no vector, a memory must hold this share of the prompt's words. */
const LEAST_SHARE = 0.5;
/** A prompt on several matters is near no one memory, but may still have half of a memory's words. */
const ECHO = { words: 3, share: 0.5 };

interface Candidate {
  row: { content: string };
  share: number;
  cosine?: number;
}

export function worthSaying<Item extends Candidate>(prompt: string, bestFirst: Item[]): Item[] {
  const said = new Set(contentTerms(prompt));
  const isEchoed = ({ row }: Item): boolean => {
    const terms = [...new Set(contentTerms(row.content))];
    const echoed = terms.filter((term) => said.has(term)).length;
    return echoed >= ECHO.words && echoed >= ECHO.share * terms.length;
  };
  const isNear = ({ cosine, share }: Item, least: number): boolean =>
    cosine === undefined ? share >= LEAST_SHARE : cosine + SHARE_WEIGHT * share >= least;
  const least = bestFirst.some((match) => isNear(match, LEAST_BEST)) ? LEAST : LEAST_BEST;
  return bestFirst.filter((match) => isNear(match, least) || isEchoed(match)).slice(0, MOST);
}
