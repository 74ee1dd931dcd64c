import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

/** Follows the name of a file that `decodeText` refuses. */
export const NOT_TEXT = 'is binary, or in an encoding that Soul does not read: save it as UTF-8';

/** The text of UTF-8, or of UTF-16 with a BOM, with LF line ends. Null for anything else: a guess would garble it. */
export function decodeText(bytes: Uint8Array): string | null {
  let text: string;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
  if (text.includes('\0')) return null;
  return text.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}
