import type { Decision } from '../memory';
import { aliasesOf } from '../recall/query';
import { normalize, scan } from '../language/scan';
import { contentTerms } from '../language/terms';
import { tokenize } from '../language/tokenize';
import { FILLER_WORDS } from '../language/words/filler';

const KEYWORDS = 5;
const DECISIONS_PER_KEYWORD = 3;
const DECISIONS_PER_PROMPT = 2;
const HANGUL = /[\uac00-\ud7a3]/;

export interface Decided {
  content: string;
  decision: Decision;
}

/** The ways to mention a word. Each is a list of terms that must all be there. */
type Keyword = string[][];

/** The decisions that bear on a topic, each once: the newest few for its first keyword, then for the next, and so on. */
export function pastDecisions<Item extends Decided>(topic: string, newestFirst: Item[]): Item[] {
  const keywords = keywordsOf(topic);
  if (keywords.length === 0) return [];
  const termsOf = newestFirst.map(
    ({ content, decision }) => new Set([content, ...decision.entities].flatMap(contentTerms)),
  );
  const found = keywords.flatMap((ways) =>
    newestFirst
      .filter((_, i) => ways.some((terms) => terms.every((term) => holds(termsOf[i]!, term))))
      .slice(0, DECISIONS_PER_KEYWORD),
  );
  return [...new Set(found)];
}

/** The newest few decisions that were filed under a name which the text has. A prompt's other words say too little. */
export function decisionsNamedIn<Item extends Decided>(text: string, newestFirst: Item[]): Item[] {
  const terms = new Set(contentTerms(text).flatMap((term) => [term, ...aliasesOf(term)]));
  const isNamed = (name: string[]): boolean => name.length > 0 && name.every((term) => holds(terms, term));
  return newestFirst
    .filter(({ decision }) => decision.entities.map(contentTerms).some(isNamed))
    .slice(0, DECISIONS_PER_PROMPT);
}

/** Korean writes its particles onto the end of a word. */
function holds(terms: Set<string>, term: string): boolean {
  return HANGUL.test(term) ? [...terms].some((held) => held.startsWith(term)) : terms.has(term);
}

function keywordsOf(topic: string): Keyword[] {
  const keywords = scan(normalize(topic)).flatMap(({ kind, text }) =>
    kind === 'unspaced' ? tokenize(text).map((word) => unspacedKeyword(word.text)) : [spacedKeyword(text)],
  );
  const distinct = new Map(keywords.filter((ways) => ways.length > 0).map((ways) => [String(ways[0]), ways]));
  return [...distinct.values()].slice(0, KEYWORDS);
}

/** `rate-limit` is mentioned whole or by both its parts, and `k8s` as Kubernetes too. */
function spacedKeyword(word: string): Keyword {
  const isLongEnough = [...word].length >= (HANGUL.test(word) ? 2 : 3);
  const [whole, ...parts] = isLongEnough && !FILLER_WORDS.has(word.toLowerCase()) ? contentTerms(word) : [];
  if (!whole) return [];
  const names = [whole, ...aliasesOf(whole)].map((term) => [term]);
  return parts.length > 1 ? [...names, parts] : names;
}

function unspacedKeyword(word: string): Keyword {
  // A word of hiragana alone is nearly always grammar.
  return [...word].length < 2 || /^[\u3041-\u309f]+$/.test(word) ? [] : [contentTerms(word)];
}
