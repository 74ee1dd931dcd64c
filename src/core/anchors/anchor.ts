import { SoulError } from '../errors';
import type { Place, StoredAnchor } from '../memory';
import { cluesFor } from './clues';
import { textAt } from './locate';
import type { Source } from './source';

export const MAX_ANCHOR_CHARACTERS = 32_000;

/** Splits `FILE:LINE[-LINE]` at its last colon, so that `C:\src\app.ts:12` keeps its drive. */
export function parsePlace(at: string): Place {
  const [, path, start, end] = /^(.+):L?(\d{1,9})(?:\s*-\s*L?(\d{1,9}))?$/s.exec(at.trim()) ?? [];
  if (path === undefined) {
    throw new SoulError('invalid-input', `at: expected FILE:LINE or FILE:LINE-LINE, such as src/app.ts:10-14.`);
  }
  const place = { path, startLine: Number(start), endLine: Number(end ?? start) };
  if (place.startLine < 1) throw new SoulError('invalid-input', 'at: lines are counted from 1.');
  if (place.endLine < place.startLine) {
    throw new SoulError('invalid-input', `at: the range ${start}-${end} ends before it starts.`);
  }
  return place;
}

/** An anchor on those lines, less the blank ones at either end. */
export function anchorOn(place: Place, file: Source): StoredAnchor {
  const source = file.redacted();
  const { path } = place;
  const lineCount = source.lines.length - (source.lines.at(-1) === '' ? 1 : 0);
  if (place.startLine > lineCount || place.endLine > source.lines.length) {
    throw new SoulError('invalid-input', `at: ${path} has no line ${place.endLine}; it ends at line ${lineCount}.`);
  }

  let { startLine, endLine } = place;
  const isBlank = (line: number): boolean => source.lines[line - 1]?.trim() === '';
  while (startLine <= endLine && isBlank(startLine)) startLine++;
  while (endLine > startLine && isBlank(endLine)) endLine--;
  if (startLine > endLine) {
    throw new SoulError('invalid-input', `at: ${path}:${place.startLine} is blank, so there is no text to follow.`);
  }

  const lines = { startLine, endLine };
  const text = textAt(source, lines);
  if (text.length > MAX_ANCHOR_CHARACTERS) {
    const limit = MAX_ANCHOR_CHARACTERS.toLocaleString('en');
    throw new SoulError('invalid-input', `at: an anchor holds at most ${limit} characters. Choose fewer lines.`);
  }
  return { path, ...lines, text, clues: cluesFor({ path, ...lines }, source) };
}
