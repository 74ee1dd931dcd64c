import { isEnglish } from '../language/english';
import { statementIn } from '../language/parse/cache';
import type { Candidate } from './candidates';
import { differenceOf } from './diff/difference';
import { judgementIn, similarityIn, type Evidence } from './evidence/evidence';
import { sameMeaning } from './rules/meaning';
import type { Fact, Known } from './verdict';

/** Below this cosine, two texts are not worth the judge's time. */
const NEAR = 0.6;
/** How many memories the judge is asked about, for one fact. */
const MOST_JUDGED = 2;

export type Question = [premise: string, hypothesis: string];

/**
 * Tries the rules that go by meaning on the nearest memories that the rules of wording left open. Also gives the
 * questions that those rules asked and the evidence could not answer.
 */
export function weighByMeaning(
  fact: Fact,
  known: Known[],
  byWords: Candidate[],
  evidence: Evidence,
): { settled: Candidate[]; questions: Question[] } {
  const closed = new Set(byWords.filter(({ relation }) => relation !== 'apart').map(({ memory }) => memory));
  const nearest = known
    .map((memory) => ({ memory, similarity: similarityIn(evidence, fact.content, memory.content) ?? 0 }))
    .filter(({ memory, similarity }) => similarity >= NEAR && !closed.has(memory))
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, MOST_JUDGED);

  const questions: Question[] = [];
  const settled = nearest.flatMap(({ memory, similarity }) => {
    const [old, next] = [statementIn(memory.content), statementIn(fact.content)];
    if (!old || !next || !isEnglish(old.text) || !isEnglish(next.text)) return [];
    const found = sameMeaning(differenceOf(old, next, similarity), (direction) => {
      const question: Question =
        direction === 'forward' ? [memory.content, fact.content] : [fact.content, memory.content];
      const judgement = judgementIn(evidence, ...question);
      if (judgement === undefined) questions.push(question);
      return judgement ?? undefined;
    });
    return found ? { ...found, memory, similarity } : [];
  });
  return { settled, questions };
}
