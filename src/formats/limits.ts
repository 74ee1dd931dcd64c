import { SoulError } from '../core/errors';

const MB = 2 ** 20;

/** Each is far above what people bring, and low enough that a file can be refused quickly and in little memory. */
export const FILE_LIMITS = {
  /** Any file, and a soul's files together once unpacked. */
  bytes: 200 * MB,
  /** One JSON value: a whole document, or a row of JSON Lines. */
  json: { bytes: 64 * MB, values: 2_000_000, depth: 64 },
  markdown: { bytes: 4 * MB, lines: 100_000, cells: 100_000 },
  /** Soul's own Markdown is read line by line, with no parser. */
  markdownExport: { bytes: 64 * MB, lines: 1_000_000 },
} as const;

export function tooLarge(subject: string, bytes: number, format = ''): SoulError {
  return new SoulError(
    'invalid-input',
    `${subject} over the import limit of ${bytes / MB} MB${format && ` for ${format}`}.`,
  );
}

export function tooMany(subject: string, limit: number, things: string): SoulError {
  return new SoulError('invalid-input', `${subject} has over ${limit.toLocaleString('en')} ${things}. Split the file.`);
}

export function checkMarkdownSize(text: string): void {
  const { bytes, lines, cells } = FILE_LIMITS.markdown;
  if (text.length > bytes) throw tooLarge('It is', bytes, 'Markdown');
  if (hasMoreThan(lines, '\n', text)) throw tooMany('It', lines, 'lines');
  if (hasMoreThan(cells, '|', text)) throw tooMany('It', cells, 'table cells');
  // A line can hold many bullets, one inside the other, and the parser is slow to find that out.
  const bullets = text.matchAll(/[-*+] (?=[-*+] )/g);
  for (let count = 0; !bullets.next().done;) if (++count > lines) throw tooMany('It', lines, 'items');
}

/** Stops counting at the limit. */
export function hasMoreThan(limit: number, character: string, text: string): boolean {
  let count = 0;
  for (let at = text.indexOf(character); at !== -1; at = text.indexOf(character, at + 1)) {
    if (++count > limit) return true;
  }
  return false;
}
