import type { Statement } from '../../language/parse/statement';
import type { Term } from '../../language/parse/word';
import { NUMBERED, STANDARDS } from '../../language/words/nouns';
import { commonCount, type Difference, type Swap } from '../diff/difference';

/**
 * One path, version or identifier is all that differs between two texts. The more words they share, the likelier it is
 * that one is an edit of the other, whatever the grammar says: "Style follows `.eslintrc.js`", "…`.eslintrc.cjs`".
 */
export function isEditedReference({ from, to, likeness }: Swap, difference: Difference): boolean {
  const { swaps, added, dropped, isReordered } = difference;
  const [was, now] = [from[0]!, to[0]!];
  if (swaps.length + added.length + dropped.length > 1 || isReordered) return false;
  if (likeness !== 'numbers' && ![...from, ...to].every((term) => term.shape === 'code')) return false;

  // Many things can be banned, or be the subject of one verb, so such texts must share more words.
  const isOneOfMany = was.denied || (was.part === 'subject' && was.clause.verb !== undefined);
  const isVariant =
    likeness === 'numbers' ||
    likeness === 'rivals' ||
    (isPath(was) && isPath(now) && partsOf(was).some((part) => partsOf(now).includes(part)));
  return (
    commonCount(difference) >= (isVariant && !isOneOfMany && (likeness !== 'numbers' || was.part === 'subject') ? 3 : 6)
  );
}

function isPath({ key }: Term): boolean {
  return /\w[/.]\w|\/$/.test(key);
}

function partsOf({ key }: Term): string[] {
  return key.match(/[a-z\d]{3,}/g) ?? [];
}

const COMMIT_HASH = /^(?=.*[a-f])(?=.*\d)[\da-f]{7,40}$/;

/** A number that names a thing and measures nothing: #412, PROJ-7, step 2, a commit. */
export function isCitation({ from, to, likeness }: Swap, { terms }: Statement): boolean {
  const { text, index, pause } = from[0]!;
  const [before, after] = [terms[index - 1], terms[index + 1]];
  if (before?.sense === 'be' || (pause === ':' && index > 0)) return false;
  if ([text, to[0]!.text].every((each) => COMMIT_HASH.test(each))) return before?.sense !== 'to';
  if (likeness !== 'numbers') return false;
  const [ticket, prefix = ''] = /^(?:#|([A-Z]{2,})-)\d+$/.exec(text) ?? [];
  if (ticket) return !STANDARDS.has(prefix.toLowerCase());

  const followsNoun =
    before !== undefined && NUMBERED.has(before.sense) && (before.part !== 'verb' || before.index === 0);
  return followsNoun && /^\d+$/.test(text) && after?.shape !== 'unit';
}
