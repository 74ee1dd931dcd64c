import { FOREIGN_GRAMMAR } from '../words/foreign';
import {
  ADVERBS,
  ARTICLES,
  CONDITIONS,
  COPULAS,
  DEFINITE,
  LIMITS,
  MODALS,
  PREPOSITIONS,
  REASONS,
} from '../words/grammar';
import { IRREGULAR_FORMS } from '../words/irregular';
import { ALSO_NOUNS, CHOOSES, HOLDS_MANY, HOLDS_ONE, MAY_HOLD_SEVERAL, OTHER_VERBS } from '../words/verbs';
import type { Word } from './word';

/** Where a clause's verbs stand. In "logs must be kept", `first` is at "must" and `main` at "kept". */
export interface VerbGroup {
  first: number;
  main: number;
}

const VERB_LISTS = [HOLDS_ONE, MAY_HOLD_SEVERAL, HOLDS_MANY, CHOOSES, OTHER_VERBS];

export function isVerb({ key, sense, shape }: Word): boolean {
  return shape === 'plain' && VERB_LISTS.some((list) => list.has(key) || list.has(sense));
}

export function isAdverb(word: Word): boolean {
  if (word.shape !== 'plain' || MODALS.has(word.sense)) return false;
  return ADVERBS.has(word.sense) || LIMITS.has(word.key) || (/...ly$/.test(word.key) && !isVerb(word));
}

export function isPastForm({ text }: Word): boolean {
  const lower = text.split(' ')[0]!.toLowerCase();
  if (/^(?:is|are|am|has|does|goes|uses|tries)$|ing$/.test(lower)) return false;
  return /[^e]ed$|^(?:born|left|quit)$/.test(lower) || (IRREGULAR_FORMS.get(lower) ?? lower) !== lower;
}

export function isAuxiliary(word: Word): boolean {
  if (word.shape === 'name' && word.text !== word.text.toUpperCase()) return false;
  if (word.shape === 'code' || word.text === 'being' || (word.role === 'content' && FOREIGN_GRAMMAR.has(word.key)))
    return false;
  return COPULAS.has(word.sense) || MODALS.has(word.sense) || word.key === 'have' || word.key === 'do';
}

/** Finds a clause's verb without a tagger, from the surest sign to the least sure. */
export function findVerb(clause: Word[], mayGuess = true): VerbGroup | undefined {
  const head = clause.findIndex((word) => (word.role === 'content' && !isAdverb(word)) || isNegatingVerb(word));
  if (head < 0 || (!mayGuess && clause.length === 1)) return undefined;
  const end = clause.findIndex((word, i) => i > head && opensSubclause(word));
  const main = end < 0 ? clause : clause.slice(0, end);
  const find = (test: (word: Word) => boolean): number | undefined => {
    const found = main.findIndex((word, i) => i > head && canBeVerbAt(main, i) && test(word));
    return found < 0 ? undefined : found;
  };

  const auxiliary = main.findIndex((word, i) => isAuxiliary(word) || (i > head && isNegatingVerb(word)));
  if (isNegatingVerb(main[head]!))
    return { first: head, main: /.{2}ing$/.test(main[head + 1]?.text ?? '') ? head + 1 : head };
  if (auxiliary >= 0 && auxiliary <= head) return groupFrom(clause, auxiliary);
  if (startsWithVerb(main, head, auxiliary)) return { first: head, main: head };
  const sure = find((word) => isVerb(word) && !ALSO_NOUNS.has(word.key));
  if (auxiliary >= 0 && (sure === undefined || sure >= auxiliary - 1 || isPastForm(main[sure]!))) {
    return groupFrom(clause, auxiliary);
  }
  const opener = main[head]!;
  const opens = head === 0 && isVerb(opener) && (isBare(opener) || isPastForm(opener));
  const guess = (): number | undefined =>
    find((word) => isVerb(word) && !isBare(word)) ??
    find(isVerb) ??
    find((word) => word.shape === 'plain' && /[a-z]{2}(?:[^su]s|ed)$/.test(word.text));
  const at = sure ?? (opens ? head : mayGuess ? guess() : undefined);
  return at === undefined ? undefined : { first: at, main: at };
}

/** "Avoid", "lacks", "stopped". */
function isNegatingVerb({ role, key }: Word): boolean {
  return role === 'negation' && /^(?:avoid|lack|stop)$/.test(key);
}

function opensSubclause(word: Word): boolean {
  if (word.shape !== 'plain') return false;
  return CONDITIONS.has(word.sense) || REASONS.has(word.sense) || (word.key === 'that' && word.pause === '');
}

function isBare(word: Word): boolean {
  return !/(?:[^s]s|ing)$/i.test(word.text) && !isPastForm(word);
}

/** What follows an article, a possessive or a preposition is a noun. So is a word in -ing, but after a comma. */
function canBeVerbAt(clause: Word[], i: number): boolean {
  const [before, word] = [clause[i - 1]!, clause[i]!];
  if (word.role !== 'content') return false;
  if (word.pause !== '') return true;
  if (/.{3}ing$/.test(word.text)) return false;
  return before.shape === 'name' || ![PREPOSITIONS, ARTICLES, DEFINITE].some((list) => list.has(before.key));
}

/** An order ("Never push", "Use tabs"), a log entry ("Fixed the crash"), or a sentence about "we". */
function startsWithVerb(clause: Word[], head: number, auxiliary: number): boolean {
  const [word, next] = [clause[head]!, clause[head + 1]];
  const lead = clause.slice(0, head);
  if (lead.some(({ key, sense }) => key === 'never' || key === 'please' || sense === 'we' || sense === 'always')) {
    return word.shape === 'plain';
  }
  if (lead.at(-1)?.key === 'it' && isVerb(word)) return true;
  if (!isVerb(word) || lead.some((other) => ARTICLES.has(other.key) || other.role === 'link')) return false;
  if (next && ARTICLES.has(next.key)) return true;
  if (auxiliary > 0 && clause.slice(head, auxiliary).every((other) => other.role === 'content')) return false;
  return isBare(word) && !ALSO_NOUNS.has(word.key);
}

function groupFrom(clause: Word[], first: number): VerbGroup {
  let main = first;
  for (let i = first + 1; i < clause.length; i++) {
    const word = clause[i]!;
    if (word.pause !== '' || ARTICLES.has(word.key)) break;
    if (word.key === 'to' && clause[main]!.key === 'be' && clause[i + 1] && isVerb(clause[i + 1]!))
      return { first, main: i + 1 };
    if (isAuxiliary(word)) main = i;
    else if (word.role !== 'negation' && word.role !== 'filler' && !isAdverb(word)) {
      const needsParticiple = clause[main]!.key === 'have' || COPULAS.has(clause[main]!.sense);
      const isParticiple = isPastForm(word) || /.{2}ing$|^(?:set|put|run|read)$/.test(word.text);
      if (word.shape === 'plain' && word.role === 'content' && (isParticiple || !needsParticiple)) main = i;
      break;
    }
  }
  return { first, main };
}
