import { contentTerms } from '../language/terms';
import { similarity } from './diff/similarity';
import { similarityIn, type Evidence } from './evidence/evidence';
import type { Fact, Known } from './verdict';

const MOST_RELATED = 3;
const NEAR = 0.6;

/** The memories that are near a fact, though no rule settled what they are to it. The closest comes first. */
export function relatedAmong<Item extends Known>(
  fact: Fact,
  unsettled: Item[],
  evidence: Evidence,
): { memory: Item; similarity: number }[] {
  const terms = new Set(contentTerms(fact.content));
  return unsettled
    .map((memory) => ({
      memory,
      similarity:
        similarityIn(evidence, fact.content, memory.content) ??
        similarity(terms, new Set(contentTerms(memory.content))),
    }))
    .filter(({ similarity }) => similarity >= NEAR)
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, MOST_RELATED)
    .map(({ memory, similarity }) => ({ memory, similarity: Math.round(similarity * 100) / 100 }));
}
