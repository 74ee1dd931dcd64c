import { isEnglish } from '../language/english';
import { contentTerms } from '../language/terms';

// How words and meaning make one ranking. docs/recall.md has the figures.

const WORDS_WEIGHT = 0.3;
/** A memory bears on a query from this cosine up, or if it holds this share of the query's words. */
const LEAST_COSINE = 0.2;
const LEAST_SHARE = 0.5;
/** With no such share of words, the best memory must be this near, or nothing bears on the query at all. */
const LEAST_BEST_COSINE = 0.25;
/** Stands in for the cosine of a memory that has no vector yet, at its best score by words. */
const USUAL_COSINE = 0.5;

/** An identifier, a path, a flag or a version: the embedder cannot tell it from its look-alikes. */
const EXACT = /\w[_./:@-]\w*[_./:\d]|\w[_./:]\w|[a-z][A-Z]|\d|^--?\w|^[A-Z]{2,}$|[+#]$/;

export interface Match {
  content: string;
  /** By words: 0 for a memory that only its meaning found. */
  score: number;
  share: number;
  cosine: number | undefined;
}

/** The embedder knows English, and sees nothing in a query that is only a name from the code, or has no words. */
export function isForMeaning(query: string): boolean {
  return isEnglish(query) && contentTerms(query).length > 0 && exactNamesIn(query).length < query.split(/\s+/).length;
}

/** The matches that bear on the query, with their scores by words and meaning together, best first. */
export function blend<Item extends Match>(query: string, matches: Item[]): Item[] {
  const best = matches.reduce((most, { score }) => Math.max(most, score), Number.MIN_VALUE);
  const names = exactNamesIn(query).map((name) => name.toLowerCase());
  const holdsName = ({ content, score }: Match): boolean =>
    score > 0 && names.some((name) => content.toLowerCase().includes(name));
  const bears = (match: Match, least: number): boolean =>
    match.cosine === undefined || match.cosine >= least || match.share >= LEAST_SHARE || holdsName(match);
  if (!matches.some((match) => bears(match, LEAST_BEST_COSINE))) return [];

  return matches
    .filter((match) => bears(match, LEAST_COSINE))
    .map((match) => {
      const words = match.score / best;
      const meaning = match.cosine ?? USUAL_COSINE * words;
      // The best match by words stays first if it has the very name that was asked for.
      const lead = words === 1 && holdsName(match) ? 1 : 0;
      return { ...match, score: WORDS_WEIGHT * words + (1 - WORDS_WEIGHT) * meaning + lead };
    })
    .sort((one, other) => other.score - one.score);
}

function exactNamesIn(query: string): string[] {
  return query
    .split(/\s+/)
    .map((word) => word.replace(/^[`"'(]+|[`"'),.?!:;]+$/g, ''))
    .filter((word) => EXACT.test(word));
}
