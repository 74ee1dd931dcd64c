import type { Reading, Statement } from '../language/parse/statement';
import { contentOf, splitBefore, type Term, type Word } from '../language/parse/word';
import type { Swap } from './diff/difference';

const LONGEST_QUOTE = 60;

/** The stretch of text that these words cover, on one line and cut to a readable length. */
export function excerpt({ text }: Reading, words: Word[]): string {
  const start = Math.min(...words.map((word) => word.start));
  const end = Math.max(...words.map((word) => word.end));
  // The "n't" of "don't" is a word of its own, but is not quoted alone.
  const stem = /[a-z]*$/i.exec(text.slice(Math.max(0, start - 6), start))![0];
  const covered = (/^(?:n'|')/.test(text.slice(start, start + 2)) ? stem : '') + text.slice(start, end);
  return clip(/\([^)]*$/.test(covered) && text[end] === ')' ? `${covered})` : covered);
}

export function clip(text: string): string {
  const characters = [
    ...text
      .slice(0, 8 * LONGEST_QUOTE)
      .replaceAll('`', '')
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  return characters.length > LONGEST_QUOTE
    ? `${characters.slice(0, LONGEST_QUOTE - 1).join('')}…`
    : characters.join('');
}

export function quote(reading: Reading, runs: Word[][]): string {
  const quoted = runs.slice(0, 3).map((run) => `“${excerpt(reading, run)}”`);
  return quoted.join(', ') + (runs.length > 3 ? ' and more' : '');
}

/** `4100 → 4200` */
export function arrow(
  { old, next }: { old: Statement; next: Statement },
  { from, to }: Pick<Swap, 'from' | 'to'>,
): string {
  return `${excerpt(old, withAmount(old, from))} → ${excerpt(next, withAmount(next, to))}`;
}

/** `port: 4100 → 4200`. The label is the word before the value or, if that says nothing, what the text is about. */
export function labelledArrow(pair: { old: Statement; next: Statement }, swap: Pick<Swap, 'from' | 'to'>): string {
  const value = withAmount(pair.old, swap.from)[0]!;
  const before = pair.old.terms[value.index - 1];
  const isNoun =
    before?.role === 'content' &&
    before.key !== 'i' &&
    before.part !== 'verb' &&
    before.shape !== 'symbol' &&
    value.pause === '';
  const earlier = pair.old.terms.filter(
    (term) => term.index < value.index && term.role === 'content' && term.key !== 'i',
  );
  const subject = earlier.filter(({ start }) => value.clause.subject.some((word) => word.start === start));
  const object = earlier.filter(({ part, clause }) => part === 'object' && clause === value.clause);
  const label = value.part === 'subject' ? [] : isNoun ? [before] : subject.length > 0 ? subject : object;
  const words = label.length > 0 ? label : topicOf(pair.old, swap.from);
  return words.length > 0 ? `${excerpt(pair.old, words)}: ${arrow(pair, swap)}` : arrow(pair, swap);
}

/** The first few words that stand together outside a value: "release manager" in "Alice is the release manager". */
function topicOf({ terms }: Statement, value: Term[]): Term[] {
  const others = contentOf(terms).filter((term) => !value.includes(term) && term.shape !== 'unit' && term.key !== 'i');
  const [first = []] = splitBefore(others, (term, i) => term.index > others[i - 1]!.index + 1 || term.pause !== '');
  return first.slice(0, 4);
}

/** A number goes with its unit, whichever of the two changed. */
function withAmount({ terms }: Statement, value: Term[]): Term[] {
  const [before, after] = [terms[value[0]!.index - 1], terms[value.at(-1)!.index + 1]];
  return [
    ...(before && value[0]!.shape === 'unit' ? [before] : []),
    ...value,
    ...(after?.shape === 'unit' ? [after] : []),
  ];
}
