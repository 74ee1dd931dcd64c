import { isEnglish } from '../language/english';
import { statementIn } from '../language/parse/cache';
import type { Candidate } from './candidates';
import { contrastOf, type Contrast } from './diff/contrast';
import { judgementIn, similarityIn, type Evidence } from './evidence/evidence';
import type { Finding } from './finding';
import { oppositeMeaning, rewordedValue, sameMeaning, type Ask } from './rules/meaning';
import type { Fact, Known } from './verdict';

type Rule = (contrast: Contrast, ask: Ask) => Finding | undefined;

/** The rules that ask the judge. The first that has something to say decides. */
const RULES: Rule[] = [
  sameMeaning, //     "Errors go to Sentry"         "Errors are reported to Sentry"
  rewordedValue, //   "Logs are kept for 90 days"   "Log retention is 30 days"
  oppositeMeaning, // "Signup needs a phone number" "People can sign up without a phone"
];

/** Below this cosine, two texts are not worth the judge's time. */
const NEAR = 0.5;
/** How many of the nearest memories these rules are tried on. */
const MOST_TRIED = 3;

export type Question = [premise: string, hypothesis: string];

/**
 * Tries these rules on the nearest memories that the rules of wording left open. It also gives the question that each
 * pair is waiting for, so the judge is asked exactly what the rules want to know.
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
    .slice(0, MOST_TRIED);

  const settled: Candidate[] = [];
  const questions: Question[] = [];
  for (const { memory, similarity } of nearest) {
    const [old, next] = [statementIn(memory.content), statementIn(fact.content)];
    if (!old || !next || !isEnglish(old.text) || !isEnglish(next.text)) continue;
    const waiting: Question[] = [];
    const found = firstFinding(contrastOf(old, next, similarity), (premise, hypothesis) => {
      const judgement = judgementIn(evidence, premise, hypothesis);
      if (judgement === undefined) waiting.push([premise, hypothesis]);
      return judgement ?? undefined;
    });
    if (found) settled.push({ ...found, memory, similarity });
    else questions.push(...waiting.slice(0, 1));
  }
  return { settled, questions };
}

function firstFinding(contrast: Contrast, ask: Ask): Finding | undefined {
  for (const rule of RULES) {
    const found = rule(contrast, ask);
    if (found) return found;
  }
  return undefined;
}
