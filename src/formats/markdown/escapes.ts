// An export must be safe to render and must also read back word for word, so its escapes have an exact inverse.

import { asMarkdownText, visible } from '../../core/context/markdown-text';

const SPELLED = /\\u\{([0-9a-f]{1,5})\}/g;
const FENCED = /^ {0,3}(?<fence>(?<mark>[`~])\k<mark>{2,})(?!\k<mark>)[^]*?\n {0,3}\k<fence>\k<mark>*[^\S\n]*$/;
const CODE_SPAN = /(?<ticks>`{1,3})(?!`).{1,1000}?(?<!`)\k<ticks>(?!`)/;
const ESCAPE = /\\(?<escaped>[!-/:-@[-`{-~])/;
const CODE_OR_ESCAPE = new RegExp([FENCED, CODE_SPAN, ESCAPE].map(({ source }) => source).join('|'), 'gmu');

export function escaped(text: string): string {
  const spelled = text
    // A text that itself reads `\u{202e}` must not come back as that character.
    .replace(SPELLED, (written, hex: string) => (isSpelledOut(hex) ? `\\u{5c}${written.slice(1)}` : written))
    .replace(/[\u2028\u2029]/g, (separator) => `\\u{${separator.charCodeAt(0).toString(16)}}`);
  return asMarkdownText(spelled);
}

export function unescaped(written: string): string {
  return written
    .replace(CODE_OR_ESCAPE, (match, _fence, _mark, _ticks, character?: string) => character ?? match)
    .replace(SPELLED, (match, hex: string) => (isSpelledOut(hex) ? characterOf(hex) : match));
}

function isSpelledOut(hex: string): boolean {
  return hex === '5c' || (hex.length >= 4 && visible(characterOf(hex)) !== characterOf(hex));
}

function characterOf(hex: string): string {
  return String.fromCodePoint(parseInt(hex, 16));
}
