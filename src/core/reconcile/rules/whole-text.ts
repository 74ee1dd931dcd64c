import { likenessOf } from '../../language/parse/likeness';
import type { Reading } from '../../language/parse/statement';
import type { Word } from '../../language/parse/word';
import { endsSentence } from '../../language/sentences';
import { retractionIn } from '../evidence/claim';
import { finding, type Finding } from '../finding';
import { clip, excerpt, quote } from '../reasons';

/** Code and long text are too easy to misread, so they are the same only letter for letter. */
export function compareWhole(old: Reading, next: Reading): Finding {
  const isCode = old.form === 'code' || next.form === 'code';
  const [before, after] = [old, next].map(({ text }) => (isCode ? trimLines(text) : text.replace(/\s+/g, ' '))) as [
    string,
    string,
  ];
  if (before === after) return finding('repeats', 'already known');

  const at = after.indexOf(before);
  const [head, tail] = [after.slice(0, Math.max(at, 0)), after.slice(at + before.length)];
  if (at >= 0 && standsAlone(head, before, tail, isCode || next.text.includes(`\n${old.text}`))) {
    const own = next.words.filter(({ start }) => start < head.length || start >= next.text.length - tail.length);
    const remark = isCode ? undefined : retractionIn(own, own);
    if (remark) return finding('conflicts', `takes it back with ${quote(next, [remark])}`);
    return finding('restates', `holds the old text whole, and adds “${clip(`${head} ${tail}`)}”`);
  }
  const change = soleChange(old, next);
  if (change) return finding('conflicts', change);
  return finding('apart', `${isCode ? 'code' : 'long text'} that differs is kept as it is`);
}

function trimLines(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n');
}

/** The old text must be whole lines or sentences of the new: `x = 1` is not held by `x = 10`. */
function standsAlone(head: string, text: string, tail: string, startsLine: boolean): boolean {
  const startsClean = head === '' || endsSentence(head.trimEnd()) || (startsLine && /\s$/.test(head.slice(-1)));
  return (
    startsClean && (tail === '' || /^(?:\n|[.!?](?:\s|$))/.test(tail) || /[.!?;}]\s|。./.test(text.slice(-1) + tail[0]))
  );
}

/** Two texts that differ in one number, one opposite or one negation, and in nothing else. */
function soleChange(old: Reading, next: Reading): string | undefined {
  const [a, b] = [old, next].map(({ words }) => words.filter((word) => word.role !== 'filler')) as [Word[], Word[]];
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head]!.key === b[head]!.key) head++;
  while (head + tail < shortest && a.at(-1 - tail)!.key === b.at(-1 - tail)!.key) tail++;
  const [from, to] = [a.slice(head, a.length - tail), b.slice(head, b.length - tail)];
  if (from.length > 1 || to.length > 1 || head === 0) return undefined;
  if (from[0] && to[0]) {
    return likenessOf(from[0], to[0]) && `${clip(a[head - 1]!.text)}: ${excerpt(old, from)} → ${excerpt(next, to)}`;
  }
  const only = from[0] ?? to[0];
  return only?.role === 'negation' ? `${to[0] ? 'adds' : 'drops'} “${only.text}”` : undefined;
}
