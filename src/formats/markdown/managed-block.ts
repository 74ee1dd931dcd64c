import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeText, NOT_TEXT } from '../decode';
import { checkMarkdownSize } from '../limits';
import { unreadable } from '../reading';
import { fencedLines } from '../../core/markdown/blocks';

const START = '<!-- soul:start - written by Soul; edits between these markers are overwritten -->';
const END = '<!-- soul:end -->';
const MARKER = /^\s*<!--\s*soul:(start|end)\b.*-->\s*$/;

/** The indexes of the two marker lines, or null when there is no block. Markers in a code example do not count. */
export function findBlock(lines: readonly string[]): { start: number; end: number } | null {
  const kinds = lines.map((line) => MARKER.exec(line)?.[1]);
  if (!kinds.some(Boolean)) return null;
  const fenced = fencedLines(lines);
  const start = kinds.findIndex((kind, index) => kind !== undefined && !fenced[index]);
  if (start === -1) return null;
  const end = kinds.findIndex((kind, index) => kind !== undefined && index > start);
  if (kinds[start] === 'start' && kinds[end] === 'end') {
    const rest = lines.slice(end + 1);
    const second = fencedLines(rest).findIndex((inCode, index) => !inCode && kinds[end + 1 + index] !== undefined);
    if (second === -1) return { start, end };
    throw unreadable(`Line ${end + second + 2} has a Soul marker after the end of Soul's block. Remove it.`);
  }
  const missing = kinds[start] === 'start' ? 'soul:end' : 'soul:start';
  throw unreadable(
    `The Soul marker on line ${start + 1} has no matching <!-- ${missing} -->. Add it, or remove the marker.`,
  );
}

/** The file with `body` between the markers, which are added at its end if need be. No other byte changes. */
export function withBlock(file: Uint8Array, body: string): Uint8Array {
  if (decodeText(file) === null) throw unreadable(`It ${NOT_TEXT}.`);
  // The BOM and the line ends stay in the text, so that they are written back.
  const encoding = getBOMEncoding(file) ?? 'utf-8';
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(file);
  checkMarkdownSize(text);
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const newline = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const inside = `${disarm(body).trim()}\n`.replace(/\r\n|\r|\n/g, newline);

  const bare = lines.map((line) => line.replace(/^\ufeff|[\r\n]+$/g, ''));
  const block = findBlock(bare);
  if (block) return encoded(encoding, [...lines.slice(0, block.start + 1), inside, ...lines.slice(block.end)].join(''));

  if (fencedLines([...bare, END]).at(-1)) {
    throw unreadable('It ends inside a code fence, which would swallow the block. Close the fence first.');
  }
  const gap = text === '' || /(?:\r?\n){2}$/.test(text) ? 0 : /[\r\n]$/.test(text) ? 1 : 2;
  return encoded(encoding, text + newline.repeat(gap) + START + newline + inside + END + newline);
}

/** No memory's text may read as a marker. */
function disarm(body: string): string {
  return body.replace(/<!--(?=\s*soul:)/gi, '&lt;!--');
}

function encoded(encoding: string, text: string): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text);
  const bytes = Buffer.from(text, 'utf16le');
  return encoding === 'utf-16be' ? bytes.swap16() : bytes;
}
