import { createHash } from 'node:crypto';

const LENGTH = 20;
const spaced = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** Recognises a text later without keeping it. Spacing does not count, so neither does wrapping a line anew. */
export function digestOf(...texts: string[]): string {
  return createHash('sha256')
    .update(JSON.stringify(texts.map(spaced)))
    .digest('hex')
    .slice(0, LENGTH);
}

/** What `digestOf` gives for a text's first line, for its first two, and so on, in one pass. */
export function digestsOfOpenings(text: string): string[] {
  const hash = createHash('sha256').update('["');
  const lines = text.split('\n').map(spaced).filter(Boolean);
  return lines.map((line, index) => {
    hash.update(JSON.stringify(index === 0 ? line : ` ${line}`).slice(1, -1));
    return hash.copy().update('"]').digest('hex').slice(0, LENGTH);
  });
}
