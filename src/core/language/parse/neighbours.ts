import { FOREIGN_GRAMMAR } from '../words/foreign';
import {
  ADDITIVE_MARKS,
  ADVERBS,
  CONDITIONS,
  DEFINITE,
  LEAD_INS,
  LIMITS,
  ONLY_ENGLISH,
  PREPOSITIONS,
  PRONOUNS,
  REASONS,
} from '../words/grammar';
import { keyOf } from '../words/lexicon';
import { ATTRIBUTES, NAMED_THINGS, SELVES } from '../words/nouns';
import { ALSO_NOUNS, NAMES } from '../words/verbs';
import { multiply, putDayFirst } from './numbers';
import { isAdverb, isAuxiliary, isPastForm, isVerb } from './verb';
import type { Word } from './word';

/** Settles the few words that are known only by their neighbours. */
export function readInContext(words: Word[]): Word[] {
  words.forEach((word, i) => Object.assign(word, meaningOf(word, words[i - 1], words[i + 1])));
  // "Am" and "was" are German too.
  if (words.some(({ key, text }) => ONLY_ENGLISH.has(key) && !/^(?:am|was)$/i.test(text))) {
    for (const word of words) if (/^[a-z]+$/.test(word.key) && FOREIGN_GRAMMAR.has(word.key)) word.role = 'content';
  }
  words.forEach(readJust);
  words.forEach(readName);
  words.forEach(putDayFirst);
  words.forEach(multiply);
  words.forEach(dropRussianEnding);
  const subjectAt = leadInLength(words);
  for (const word of words.slice(0, subjectAt)) word.role = 'filler';
  if (words[subjectAt]) words[subjectAt].pause = '.';
  readSelf(words.slice(subjectAt, subjectAt + 3));
  return words;
}

function meaningOf(word: Word, previous: Word | undefined, next: Word | undefined): Partial<Word> | undefined {
  const text = word.text.toLowerCase();
  if (word.span >= 0 && text !== 'on' && text !== 'off') return undefined;
  const runsOn = next?.pause === '';
  const endsPhrase = !runsOn || PREPOSITIONS.has(next.sense);
  const isValue = previous?.sense === 'be' || word.pause === ':';
  const when = (applies: boolean, meaning: Partial<Word>): Partial<Word> | undefined => (applies ? meaning : undefined);
  switch (text) {
    case 'on':
      return when(endsPhrase && (isValue || next?.pause !== ','), { sense: keyOf('enable'), role: 'content' });
    case 'off':
      return when(endsPhrase || isValue, { sense: keyOf('disable') });
    case 'no': // "Strict: no".
      return when(endsPhrase && isValue, { sense: 'no', role: 'content' });
    case 'a': // "Plan a".
      return when(!runsOn || next.role === 'link', { role: 'content' });
    case 'under':
    case 'over':
    case 'about': // Before a number these are bounds.
      return when(runsOn && next.shape === 'number', { role: 'content' });
    case 'their': // Opening a sentence, it names another owner than us.
      return when(!previous, { role: 'content' });
    case 'too':
      return when(!endsPhrase, { sense: 'overly', role: 'content' });
    case 'done':
    case 'doing':
    case 'pleased':
      return { role: 'content' };
    case 'excluding':
      return { sense: 'except' };
    case 'provided':
      return when(word.pause === ',' || next?.key === 'that', { sense: 'if' });
    case 'using': // "Validates input using Ajv".
      return when(previous?.role === 'content' && !isAdverb(previous) && !isVerb(previous), {
        sense: 'with',
        role: 'link',
      });
    case 'stop':
    case 'stopped': // "Stopped using Redis".
      return when(runsOn && next.text.endsWith('ing') && isVerb(next), { sense: 'not', role: 'negation' });
    case "'s":
      return when(PRONOUNS.has(previous?.key ?? ''), { key: 'be', sense: 'be' });
    default:
      return undefined;
  }
}

/** After a negation, "just" means "only": "We don't just use Redis". */
function readJust(word: Word, i: number, words: Word[]): void {
  if (word.key !== 'just' || !words.slice(Math.max(0, i - 8), i).some(({ role }) => role === 'negation')) return;
  Object.assign(word, { sense: 'only', role: 'content' });
}

/** "Is named users", "the name is users", "renamed to users", "the users table", "the table users". */
function readName(word: Word, i: number, words: Word[]): void {
  if (word.role !== 'content') return;
  const [earlier, previous, next] = [words[i - 2], words[i - 1], words[i + 1]];
  const isValue = (previous?.sense === 'be' || previous?.sense === 'to') && earlier !== undefined;
  const isLast = next?.pause !== '';
  word.isName ||=
    (previous !== undefined && NAMES.has(previous.key) && (isPastForm(previous) || word.pause === ':')) ||
    (isLast && isValue && (earlier.key === 'renam' || ATTRIBUTES.has(earlier.key) || NAMED_THINGS.has(earlier.key))) ||
    (isLast ? previous !== undefined && NAMED_THINGS.has(previous.key) : NAMED_THINGS.has(next.key) && !isVerb(word));
}

function leadInLength([first, second, third]: Word[]): number {
  if (!first || !second || !third || !LEAD_INS.has(first.key) || first.span >= 0) return 0;
  return second.pause === ':' || second.pause === ',' ? 1 : second.key === 'that' ? 2 : 0;
}

/** "This repo uses pnpm" is "We use pnpm". */
function readSelf(opening: Word[]): void {
  const at = opening[0] && DEFINITE.has(opening[0].key) ? 1 : 0;
  const [noun, next] = [opening[at], opening[at + 1]];
  if (!noun || !next || !SELVES.has(noun.sense) || next.sense === 'be') return;
  if (!isAuxiliary(next) && !isAdverb(next) && next.role !== 'negation' && (!isVerb(next) || ALSO_NOUNS.has(next.key)))
    return;
  Object.assign(noun, { sense: 'we', role: 'link' });
}

/** Negation changes the case of a Russian noun, so its sense leaves the ending out. */
function dropRussianEnding(word: Word): void {
  if (word.key.charCodeAt(0) < 0x430 || word.key.length < 5 || word.role !== 'content') return;
  if ([CONDITIONS, LIMITS, REASONS, ADDITIVE_MARKS, ADVERBS].some((list) => list.has(word.key))) return;
  word.sense = word.sense.replace(/(?:ами|ями|ов|ей|ах|ом|[аеиоуыя])$/, '');
}
