import { tokenize, type Token } from '../tokenize';
import { FOREIGN_GRAMMAR } from '../words/foreign';
import { FILLERS, LINKS, NEGATIONS, PREPOSITIONS, PRONOUNS } from '../words/grammar';
import { LONGEST_PHRASE, senseOf, startsPhrase } from '../words/synonyms';
import { splitCompounds } from './compounds';
import { isMeant } from './marks';
import { readInContext } from './neighbours';
import { splitUnspaced } from './unspaced';
import { PAUSES, type Pause, type Role, type Shape, type Word } from './word';

/** The words of a normalised text. A set phrase such as "no longer" is one word. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let pause: Pause = '.';
  for (const token of splitCompounds(splitUnspaced(tokenize(text)))) {
    const last = words.at(-1);
    if (token.kind !== 'punctuation' || isMeant(token, last?.key, text)) {
      words.push(wordOf(token, pause, spanOf(token, last, text), text));
      pause = /^(?:[-=]>|→)$/.test(token.text) && !token.quoted ? ':' : '';
    } else if (!token.quoted) {
      pause = PAUSES[Math.max(PAUSES.indexOf(pause), PAUSES.indexOf(pauseOf(token.text)))]!;
    } else if (last?.spelling !== undefined) {
      last.spelling += token.text;
    }
  }
  return readInContext(joinPhrases(words, text));
}

function spanOf({ quoted, start }: Token, previous: Word | undefined, text: string): number {
  if (!quoted) return -1;
  const from = previous?.end ?? 0;
  const backtick = text.slice(from, start).lastIndexOf('`');
  return backtick < 0 ? (previous?.span ?? -1) : from + backtick;
}

function pauseOf(mark: string): Pause {
  if (mark === '?') return '?';
  if (/^[.;!\n。…]/.test(mark)) return '.';
  if (/^[-:—–]/.test(mark)) return ':';
  return /^["'¿¡]/.test(mark) ? '' : ',';
}

function wordOf(token: Token, pause: Pause, span: number, source: string): Word {
  const { text, start, quoted } = token;
  // A possessive that stands apart from its noun, as after a backtick.
  const key = text === 's' && source[start - 1] === "'" && source[start + 1] !== "'" ? "'s" : token.key;
  const shape = shapeOf(token, pause);
  const sense = shape === 'unit' ? key : (senseOf(key) ?? key);
  const isExact =
    quoted || source[start + text.length] === '=' || (shape === 'code' && /^-|^[a-z]+[A-Z]|[_/\\]/.test(text));
  const spelling = isExact ? text : undefined;
  const [opening, closing] = [source[start - 1], source[start + text.length]];
  const isName =
    (shape === 'name' && /[a-z]{2}$/.test(text)) || (opening === closing && (opening === '"' || opening === "'"));
  const role = quoted && key !== '=' ? 'content' : roleOf(key, sense, shape);
  return { text, start, end: start + text.length, key, sense, spelling, isName, span, role, shape, pause };
}

function shapeOf({ kind, text, quoted }: Token, pause: Pause): Shape {
  if (kind === 'punctuation') return 'symbol';
  if (kind !== 'word') return kind;
  if (quoted || /^[a-z]+[A-Z]/.test(text)) return 'code';
  const opensSentence = pause !== '' && pause !== ',';
  const capitals = opensSentence ? text.slice(1) : text;
  return capitals !== capitals.toLowerCase() && text !== 'I' ? 'name' : 'plain';
}

function roleOf(key: string, sense: string, shape: Shape): Role {
  if (shape === 'unit') return 'content';
  if (FILLERS.has(sense)) return key === 'a' && shape === 'name' ? 'content' : 'filler';
  // "MIT", "IT" and "Sans" are names, though they are spelt like grammar.
  if (shape === 'name' && (FOREIGN_GRAMMAR.has(key) || PRONOUNS.has(key))) return 'content';
  if (NEGATIONS.has(sense)) return 'negation';
  return LINKS.has(sense) || PREPOSITIONS.has(sense) ? 'link' : 'content';
}

function joinPhrases(words: Word[], text: string): Word[] {
  const joined: Word[] = [];
  for (let i = 0; i < words.length; i++) {
    let word = words[i]!;
    const mayJoin = startsPhrase(word.key) && word.spelling === undefined && !isPlainVerb(word, words[i - 1]);
    for (let length = mayJoin ? LONGEST_PHRASE : 0; length > 1; length--) {
      const phrase = words.slice(i, i + length);
      const key = phrase.map((part) => part.key).join(' ');
      const sense =
        phrase.length === length && phrase.slice(1).every((part) => part.pause === '') ? senseOf(key) : undefined;
      if (sense === undefined) continue;
      const { end } = phrase.at(-1)!;
      word = { ...word, text: text.slice(word.start, end), end, key, sense, role: roleOf(key, sense, word.shape) };
      i += phrase.length - 1;
      break;
    }
    joined.push(word);
  }
  return joined;
}

/** "Used to" and "going to" mark a time. "Is used to cache" and "errors go to Sentry" do not. */
function isPlainVerb({ key, text }: Word, previous: Word | undefined): boolean {
  if (key === 'go') return !/^going$/i.test(text);
  return key === 'use' && (!/^used$/i.test(text) || previous?.key === 'be');
}
