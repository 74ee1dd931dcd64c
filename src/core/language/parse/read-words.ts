import { tokenize, wordKey, type Token } from '../tokenize';
import { FOREIGN_GRAMMAR } from '../words/foreign';
import { FILLERS, LINKS, NEGATIONS, PREPOSITIONS, PRONOUNS } from '../words/grammar';
import { alternativesTo } from '../words/kinds';
import { MULTIPLES, NUMBER_WORDS, UNITS } from '../words/quantities';
import { LONGEST_PHRASE, senseOf, startsPhrase } from '../words/synonyms';
import { isMeant } from './marks';
import { readInContext } from './neighbours';
import { splitUnspaced } from './unspaced';
import { PAUSES, type Pause, type Role, type Shape, type Word } from './word';

/** The words of a normalised text. A set phrase such as "no longer" is one word. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let pause: Pause = '.';
  for (const token of splitUnspaced(tokenize(text)).flatMap(splitVersion).flatMap(splitAmount)) {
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

/** "postgres16" is "Postgres 16". Only a known tool is split, since `utf8` and `k8s` are whole names. */
function splitVersion(token: Token): Token[] {
  const [, name, version] =
    (token.kind === 'code' && !token.quoted && /^([a-z]{2,})(\d[\d.]*)$/i.exec(token.text)) || [];
  const key = name && wordKey(name.toLowerCase());
  if (!key || !version || alternativesTo(senseOf(key) ?? key).length === 0) return [token];
  return [
    { ...token, kind: 'word', text: name, key },
    { ...token, kind: 'number', text: version, key: version, start: token.start + name.length },
  ];
}

/** "Two-week" is "2 weeks". */
function splitAmount(token: Token): Token[] {
  const at = token.kind === 'word' && !token.quoted ? token.text.indexOf('-') : -1;
  if (at < 0) return [token];
  const [count, name] = [token.text.slice(0, at), token.text.slice(at + 1)];
  const [number, unit] = [NUMBER_WORDS.get(count.toLowerCase()), UNITS.get(name)];
  if (!number || !unit || !MULTIPLES.has(unit)) return [token];
  return [
    { ...token, kind: 'number', text: count, key: number },
    { ...token, kind: 'unit', text: name, key: unit, start: token.start + at + 1 },
  ];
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
  const isName =
    (shape === 'name' && /[a-z]{2}$/.test(text)) ||
    /^(["']).+\1$/.test(source.slice(start - 1, start + text.length + 1));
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
