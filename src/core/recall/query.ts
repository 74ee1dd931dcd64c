import { normalize, plainWords } from '../language/scan';
import { contentTerms, wholeTerms } from '../language/terms';
import { ALIASES } from '../language/words/aliases';
import { FILLER_WORDS } from '../language/words/filler';
import { IRREGULAR_FORMS } from '../language/words/irregular';

const FILLER_WEIGHT = 0.3;
const ALIAS_WEIGHT = 0.8;
const PART_WEIGHT = 0.5;
const LONGER_WORD_WEIGHT = 0.6;
const SHORTEST_STEM = 3;
const LONGEST_ENDING = 7;
const KOREAN_PARTICLE = /(?<=..)(?:에서는?|에게|에는|으로|까지|부터|보다|처럼|이랑|[은는이가을를의에와과도로만랑])$/;

/** One way for a memory to hold a word of the query. */
export interface Form {
  term: string;
  /** Any term that starts with this one will do. */
  isPrefix?: boolean;
  /** Tried only when no memory holds an earlier form. */
  isLastResort?: boolean;
  weight: number;
}

/** Its forms, the best first. A memory earns the weight of the first that it holds. */
export type QueryWord = Form[];

/** The distinct words to search by. With none, as in `won't` or `(`, the query can only be looked for as it is. */
export function queryWords(query: string, isBeingTyped: boolean): QueryWord[] {
  const filler = new Set(
    plainWords(query)
      .filter((word) => FILLER_WORDS.has(word))
      .flatMap(contentTerms),
  );
  // Chinese and Japanese are indexed by pairs of characters, in which one alone cannot be looked up.
  if (/^[\u3041-\u9fff]$/.test(query)) return [];
  const whole = new Set(wholeTerms(query));
  const words = [...new Set(contentTerms(query))].map((term) => {
    if (filler.has(term)) return [{ term, weight: FILLER_WEIGHT }];
    return whole.has(term) ? formsOf(term) : [{ term, weight: PART_WEIGHT }];
  });
  const last = isBeingTyped ? unfinishedWord(query) : undefined;
  return last ? [...words.filter(([form]) => form?.term !== last[0]?.term), last] : words;
}

function formsOf(term: string): QueryWord {
  const exact = { term, weight: 1 };
  const longer = { term, isPrefix: true, weight: LONGER_WORD_WEIGHT };
  const aliases = aliasesOf(term).map((alias) => ({ term: alias, weight: ALIAS_WEIGHT }));
  // `migra` finds `migration`, but `port` does not find `portal` where there are ports.
  if (/^[a-z]{4,}$/.test(term)) return [exact, ...aliases, { ...longer, isLastResort: true }];
  // Only English is stemmed. Korean and Arabic add endings to a word, and Greek and Cyrillic words change theirs.
  if (/^[\uac00-\ud7a3]{2,}$/.test(term)) return [exact, { ...longer, term: term.replace(KOREAN_PARTICLE, '') }];
  if (/^[\u0621-\u064a]{3,}$/.test(term)) return [exact, longer];
  if (/^[\u0370-\u052f]{4,}$/.test(term)) return [exact, { ...longer, term: term.slice(0, term.length > 6 ? -2 : -1) }];
  return [exact, ...aliases];
}

let aliasTerms: string[][] | undefined;

/** The terms of a thing's other names. */
export function aliasesOf(term: string): string[] {
  aliasTerms ??= ALIASES.map((group) => group.flatMap(wholeTerms));
  return aliasTerms.find((group) => group.includes(term))?.filter((alias) => alias !== term) ?? [];
}

function unfinishedWord(query: string): QueryWord | undefined {
  const typed = normalize(query)
    .split(/[\s"`(]/)
    .at(-1);
  if (!typed || /['!?,;)]|\.$/.test(typed)) return undefined;
  const lower = typed.replaceAll('İ', 'I').toLowerCase();
  const start = /^[a-z][a-z-]*$/.test(lower) ? lower.replaceAll('-', '') : lower;
  const irregular = [...IRREGULAR_FORMS.keys()].filter((form) => start.length > 2 && form.startsWith(start));
  const guesses = [...irregular, start.replace(/(?<=...)in?$/, 'ing')].flatMap(wholeTerms);
  // Terms are stems, so what has been typed may already be longer than its term: `configura`, `configur`.
  const stems = Array.from({ length: LONGEST_ENDING }, (_, i) => start.slice(0, -1 - i)).filter(
    (stem) => stem.length >= SHORTEST_STEM && /^[a-z]+$/.test(start),
  );
  return [
    ...formsOf(contentTerms(typed)[0] ?? start).filter(({ isLastResort }) => !isLastResort),
    { term: start, isPrefix: true, weight: LONGER_WORD_WEIGHT },
    ...guesses.map((term) => ({ term, weight: LONGER_WORD_WEIGHT })),
    ...stems.map((term) => ({ term, isLastResort: true, weight: LONGER_WORD_WEIGHT })),
  ];
}
