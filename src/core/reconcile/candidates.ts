import { readingOf, statementFor, statementIn } from '../language/parse/cache';
import { screenFor } from './diff/screen';
import { similarity } from './diff/similarity';
import { finding, type Finding } from './finding';
import { applyRules } from './rule-order';
import { compareWhole } from './rules/whole-text';
import type { Fact, Known } from './verdict';

/** A memory that a fact was compared with, and what the rules found. */
export interface Candidate extends Finding {
  memory: Known;
  similarity: number;
}

/** The memories that have enough in common with the fact, the closest first. */
export function weighAll(known: Known[], fact: Fact): Candidate[] {
  const statement = known.length > 0 ? statementIn(fact.content) : undefined;
  return (statement ? known.filter(screenFor(statement)) : known)
    .map((memory) => weigh(memory, fact))
    .sort((a, b) => b.similarity - a.similarity);
}

export function weigh(memory: Known, fact: Fact): Candidate {
  const [old, next] = [readingOf(memory.content), readingOf(fact.content)];
  if (old.text === next.text) return { ...finding('repeats', 'already known'), memory, similarity: 1 };
  const score = similarity(old.senses, next.senses);
  const areStatements = old.form === 'statement' && next.form === 'statement';
  const found = areStatements ? applyRules(statementFor(old), statementFor(next), score) : compareWhole(old, next);
  return { ...found, memory, similarity: found.relation === 'repeats' ? 1 : score };
}
