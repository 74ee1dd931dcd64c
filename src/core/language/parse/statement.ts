import { normalize } from '../scan';
import { sentencesOf } from '../sentences';
import { ENGLISH_MARKS } from '../words/foreign';
import { changeIn, type StatedChange } from './change';
import { parse } from './clauses';
import { doubtIn, timeOf, type Time } from './mood';
import { wordsOf } from './read-words';
import { isVerb } from './verb';
import type { Term, Word } from './word';

/** Prose longer than this is compared as a whole. It also bounds the work of aligning two texts. */
export const MOST_WORDS = 150;
const MOST_SENTENCES = 3;

/** A text, read once for all the comparisons that it takes part in. */
export interface Reading {
  text: string;
  form: 'statement' | 'passage' | 'code';
  words: Word[];
  /** The senses of all words but fillers. */
  senses: Set<string>;
}

/** A short text, parsed. */
export interface Statement extends Reading {
  terms: Term[];
  /** The words that make it a question, a guess or a hypothetical. */
  doubt: string | undefined;
  time: Time;
  change: StatedChange | undefined;
}

export function read(content: string): Reading {
  const given = normalize(content).trim();
  const isSource = isCode(given);
  const text = isSource ? given : given.replace(/^[*+] /, '').replace(EMPHASIS, '$2');
  const words = wordsOf(text);
  const senses = new Set<string>();
  for (const word of words) if (word.role !== 'filler') senses.add(word.sense);
  return { text, form: isSource ? 'code' : isPassage(text, words) ? 'passage' : 'statement', words, senses };
}

export function statementOf(reading: Reading, words = reading.words): Statement {
  const terms = parse(words);
  return { ...reading, terms, doubt: doubtIn(reading.text, terms), time: timeOf(terms), change: changeIn(terms) };
}

const EMPHASIS = /(?<![\w*/`.])(\*\*?)(\w[^*\n]{0,200}?[^\s*/]|\w)\1(?![\w*/])/g;

const CODE_SIGNS = [
  /^[\w.]{1,80}\(.*\)$/,
  /^(?:```|~~~|#!|\$ )/m,
  /(?:[{}]|\);|=.{0,200};)$/m,
  /^(?:def|class|function|const|let|var|fn|func|import|from|return|if|for|while) .{0,200}(?:[(=].{0,200}[):]$| = |['"];?$)/m,
  /^(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER) .{0,200}\b(?:FROM|INTO|SET|TABLE)\b/m,
  /^[\w.-]{1,80} ?[:=] ?\S+\n[\w.-]{1,80} ?[:=]/m,
  /^<\w.{0,200}>$/m,
  /[:(,[]\n[ \t]+[^-*\s\d]/,
];

function isCode(text: string): boolean {
  return CODE_SIGNS.some((sign) => sign.test(text));
}

function isPassage(text: string, words: Word[]): boolean {
  if (words.length > MOST_WORDS) return true;
  // Most texts have no mark inside them, and need not be cut to know.
  if (!/[.!?。！？].*[.!?。！？]|\n/.test(text)) return false;
  return text.split('\n').flatMap((line) => sentencesOf(line)).length > MOST_SENTENCES;
}

/** Whether it has a small word or a verb that is known to be English. A terse note may have neither. */
export function showsEnglish({ terms }: Statement): boolean {
  return terms.some((term) => ENGLISH_MARKS.has(term.text.toLowerCase()) || isVerb(term));
}
