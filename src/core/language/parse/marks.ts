import type { Token } from '../tokenize';

/** A noun must follow these words, so a lone punctuation mark after one is being talked about. */
const LEADS_TO_A_NOUN = /^(?:the|an?|be|use|prefer|with|by|of|as)$/;

/** Whether a punctuation mark is talked about (`split on ","`, "the ? operator") or is an operator (`!done`, `n - 1`). */
export function isMeant({ start, text: mark, quoted }: Token, previousWord: string | undefined, text: string): boolean {
  const [before, after] = [text[start - 1] ?? ' ', text[start + mark.length] ?? ''];
  if (before === after && /["'`]/.test(before)) return before !== mark;
  if (mark === '!' && /[\s`(]/.test(before) && /[\w(]/.test(after)) return true;
  if (
    mark === '?' &&
    (before === '?' || after === '?') &&
    / \?\? \w/.test(text.slice(Math.max(0, start - 2), start + 4))
  )
    return true;
  if (before !== ' ' || !/^[-,;:.?!]$/.test(mark)) return false;
  if (after === '') return !quoted && /[-,;]/.test(mark);
  // Some writers put a space before every mark, as the last one shows.
  if (after !== ' ' || / [.?!]$/.test(text)) return false;
  return LEADS_TO_A_NOUN.test(previousWord ?? '') || (mark === '-' && (quoted || isMinus(text, start)));
}

/** A spaced hyphen is mostly a dash. It is a minus in "n - 1", "total - used = free" and "a - b". */
function isMinus(text: string, at: number): boolean {
  const [left, right] = [text.slice(Math.max(0, at - 60), at), text.slice(at + 1, at + 60)];
  return /^ (?:\.?\d|[b-z]\b)/.test(right) || / = [\w .()*/+-]+$/.test(left) || /^[\w .()*/+-]+ = /.test(right);
}
