import { re } from './patterns';

const RETRACTION = re`^(?:scratch|forget|disregard|ignore) (?:that|(?:the|what I said about) (?<name>\S+)(?: (?:thing|part|bit|idea|stuff))?)(?:\s*[.!]?$|(?:[,;:]| [-–—])\s*(?<rest>.+))`;
const MOVE = re`^we(?:['’]re|['’]ll| are| will)? (?:now )?(?:mov(?:e|ing) to|switch(?:ing)? to|going with|go with|us(?:e|ing)) (?<to>.+?)(?: instead| now)?(?<end>[.!]?)$`;

export interface Retraction {
  /** What is taken back. With none named, it is the fact before. */
  name?: string;
  /** What holds in its place, if the sentence says. */
  rest: string;
}

/** "Scratch the Jest thing, we're moving to Vitest" is worded as a change, so that it supersedes a stored fact too. */
export function retractionIn(sentence: string): Retraction | undefined {
  const found = RETRACTION.exec(sentence);
  if (!found) return undefined;
  const { name, rest = '' } = found.groups!;
  // "Ignore that" and "ignore the warning" are as often about an error on the screen.
  if (!/^(?:scratch|forget that|\w+ what)/i.test(sentence) && !MOVE.test(rest)) return undefined;
  const move = name && MOVE.exec(rest)?.groups;
  return { name, rest: move ? `We switched from ${name} to ${move.to}${move.end}` : rest };
}
