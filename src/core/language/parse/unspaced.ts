import type { Token } from '../tokenize';
import { CONDITIONS, LIMITS } from '../words/grammar';

// Not the 不 of 不同 (different) or the 别 of 特别 (special).
const CHINESE_MARK = /(不再|不要|不(?![同过])|没|^无(?!论)|^未(?!来)|^别(?![的人])|^勿|^除非|^只|^仅)/;
const HIRAGANA_TAIL = /^(.*?)([ぁ-ゖ]+)$/;
const JAPANESE_NEGATION = /ない|なかっ|ません/;
const JAPANESE_ENDING =
  /^(?:では|じゃ|[さしすせ]|[うくぐつぬぶむるいきぎちにびみりわかがたなばまらえけげてねべめれっんだであ]|ます|ません)+$/;

/**
 * The segmenter leaves a negation or a limit inside its word: 不能, 只在, 使わない. This sets it apart, and drops the ending of a
 * Japanese sentence, which changes with negation and politeness alike.
 */
export function splitUnspaced(tokens: Token[]): Token[] {
  if (!tokens.some((token) => token.key >= '\u3041')) return tokens;
  const isJapanese = tokens.some((token) => HIRAGANA_TAIL.test(token.key));
  return isJapanese ? withoutEndings(tokens) : tokens.flatMap(splitAtMarks);
}

function splitAtMarks(token: Token): Token[] {
  let start = token.start;
  return token.key.split(CHINESE_MARK).flatMap((text, i, pieces) => {
    if (pieces.length === 1) return token;
    const isNegation = i % 2 === 1 && !LIMITS.has(text) && !CONDITIONS.has(text);
    start += text.length;
    return text ? { ...token, text, key: isNegation ? '不' : text, start: start - text.length } : [];
  });
}

function withoutEndings(tokens: Token[]): Token[] {
  const result: Token[] = [];
  for (const token of tokens) {
    if (token.kind === 'punctuation') foldEnding(result);
    result.push(token);
  }
  foldEnding(result);
  return result;
}

/** Replaces the kana that end a sentence with its negation, if they hold one, or with the link です. */
function foldEnding(tokens: Token[]): void {
  let from = tokens.length;
  while (from > 0 && /^[ぁ-ゖ]+$/.test(tokens[from - 1]!.key) && !/^[をはが]$/.test(particleAt(tokens, from - 1)))
    from--;
  const last = tokens[from - 1];
  const [, stem, tail = ''] = (last && HIRAGANA_TAIL.exec(last.key)) ?? [];
  const kana = tokens.slice(from).map((token) => token.key);
  const ending = (stem ? tail : '') + kana.join('');
  if (!last || ending.length > 12 || !JAPANESE_ENDING.test(ending)) return;

  const kept = stem ? { ...last, text: stem, key: stem } : last;
  const key = JAPANESE_NEGATION.test(ending) ? 'ない' : 'です';
  tokens.splice(from - 1, Infinity, kept, {
    ...last,
    kind: 'word',
    text: ending,
    key,
    start: kept.start + kept.text.length,
  });
}

/** The は of では belongs to the ending. */
function particleAt(tokens: Token[], i: number): string {
  return tokens[i - 1]?.key === 'で' ? '' : tokens[i]!.key;
}
