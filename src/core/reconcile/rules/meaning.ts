import type { Contrast } from '../diff/contrast';
import { isParallel } from '../diff/difference';
import { mayBeOneClaim } from '../evidence/agreement';
import type { Judgement } from '../evidence/evidence';
import { mayClash, turningWordIn, valuesIn } from '../evidence/signs';
import { haveOneSubject } from '../evidence/topic';
import { finding, type Finding } from '../finding';
import { labelledArrow } from '../reasons';

/** What the judge says of a hypothesis, given a premise. Nothing if it has not been asked yet, or could not say. */
export type Ask = (premise: string, hypothesis: string) => Judgement | undefined;

/** The probability from which the judge counts as sure. */
const SURE = 0.9;
/** The least that it may give to one direction of a rewording, when it is sure of the other. */
const LIKELY = 0.6;
/** More is asked of the direction from the new text to the old, since the old text is the one that gives way. */
const NOTHING_LOST = 0.75;

/** "The importer skips blank lines", then "The importer ignores empty rows". */
export function sameMeaning(contrast: Contrast, ask: Ask): Finding | undefined {
  if (!mayBeOneClaim(contrast)) return undefined;
  const [old, next] = [contrast.old.statement.text, contrast.next.statement.text];
  const backward = ask(next, old)?.entailment ?? 0;
  const forward = backward >= NOTHING_LOST ? (ask(old, next)?.entailment ?? 0) : 0;
  const isMutual = forward >= LIKELY && Math.max(forward, backward) >= SURE;
  return isMutual ? finding('restates', 'the same in other words: each text implies the other') : undefined;
}

/**
 * "Logs are kept for 90 days", then "Log retention is 30 days". With the old value put in the place of the new, one
 * text implies the other, so the two differ in that value.
 */
export function rewordedValue(contrast: Contrast, ask: Ask): Finding | undefined {
  const { difference } = contrast;
  const { old, next } = difference;
  // Where the value is all that differs, the rules of wording have already found that both can hold.
  if (!mayClash(contrast) || (isParallel(difference) && difference.swaps.length === 1)) return undefined;
  const swap = old.time === 'present' && next.time === 'present' ? valuesIn(contrast) : undefined;
  if (!swap || !haveOneSubject(contrast, [...swap.from, ...swap.to])) return undefined;

  const former = old.text.slice(swap.from[0]!.start, swap.from.at(-1)!.end);
  const restored = next.text.slice(0, swap.to[0]!.start) + former + next.text.slice(swap.to.at(-1)!.end);
  const isImplied = (premise: string, hypothesis: string): boolean =>
    (ask(premise, hypothesis)?.entailment ?? 0) >= SURE;
  return isImplied(old.text, restored) || isImplied(restored, old.text)
    ? finding('conflicts', `${labelledArrow(difference, swap)}, in other words`)
    : undefined;
}

/** "The pharmacy app stores nothing on the device", then "The pharmacy app caches prescriptions on the phone". */
export function oppositeMeaning(contrast: Contrast, ask: Ask): Finding | undefined {
  const { old, next } = contrast.difference;
  const sign = mayClash(contrast) ? turningWordIn(contrast) : undefined;
  if (!sign || !haveOneSubject(contrast)) return undefined;
  const contradicts = (premise: string, hypothesis: string): boolean =>
    (ask(premise, hypothesis)?.contradiction ?? 0) >= SURE;
  // A change implies what was so before it, so the judge sees the contradiction only from the old text.
  const isContradiction = contradicts(old.text, next.text) && (sign.isChange || contradicts(next.text, old.text));
  return isContradiction ? finding('conflicts', `reads as a contradiction: ${sign.reason}`) : undefined;
}
