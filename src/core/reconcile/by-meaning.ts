import { isEnglish } from '../language/english';
import { statementIn } from '../language/parse/cache';
import { showsEnglish } from '../language/parse/statement';
import { weighAll, type Candidate } from './candidates';
import { contrastOf, type Contrast } from './diff/contrast';
import { judgementIn, similarityIn, type Evidence } from './evidence/evidence';
import type { Finding } from './finding';
import { oppositeMeaning, rewordedValue, sameMeaning, type Ask } from './rules/meaning';
import type { Fact, Known, ReconcileOptions } from './verdict';

type Rule = (contrast: Contrast, ask: Ask) => Finding | undefined;

/** The rules that ask the judge, in order. The first that has something to say decides. */
const MERGING: Rule[] = [
  sameMeaning, //     "Errors go to Sentry"         "Errors are reported to Sentry"
];
const FLAGGING: Rule[] = [
  rewordedValue, //   "Logs are kept for 90 days"   "Log retention is 30 days"
  oppositeMeaning, // "The tests need Docker"       "The tests run without Docker"
];

/** Below this cosine, two texts are not worth the judge's time. */
export const NEAR = 0.5;
/** How many of the nearest memories these rules are tried on. */
const MOST_TRIED = 3;

export type Question = [premise: string, hypothesis: string];

/**
 * Tries these rules on the nearest memories that the rules of wording leave open. It also gives the question that each
 * pair is waiting for, so the judge is asked exactly what the rules want to know.
 */
export function weighByMeaning(
  fact: Fact,
  known: Known[],
  { evidence, dedup, contradictions }: ReconcileOptions,
): { settled: Candidate[]; questions: Question[] } {
  const settled: Candidate[] = [];
  const questions: Question[] = [];
  if (!evidence) return { settled, questions };
  for (const { memory, similarity } of openAmong(known, fact, evidence)) {
    const [old, next] = [statementIn(memory.content), statementIn(fact.content)];
    // In any other language the judge gives confident nonsense.
    if (!old || !next || !isEnglish(old.text) || !isEnglish(next.text) || !(showsEnglish(old) || showsEnglish(next)))
      continue;
    const waiting: Question[] = [];
    const ask: Ask = (premise, hypothesis) => {
      const judgement = judgementIn(evidence, premise, hypothesis);
      if (judgement === undefined) waiting.push([premise, hypothesis]);
      return judgement ?? undefined;
    };
    const rules = [...(dedup ? MERGING : []), ...(contradictions ? FLAGGING : [])];
    const contrast = contrastOf(old, next, similarity);
    const found = rules.reduce<Finding | undefined>((first, rule) => first ?? rule(contrast, ask), undefined);
    if (found) settled.push({ ...found, memory, similarity });
    else questions.push(...waiting.slice(0, 1));
  }
  return { settled, questions };
}

/** None for a repeat: it is not stored, and the memory that it repeats has met the others already. */
function openAmong(known: Known[], fact: Fact, evidence: Evidence): { memory: Known; similarity: number }[] {
  const near = known
    .map((memory) => ({ memory, similarity: similarityIn(evidence, fact.content, memory.content) ?? 0 }))
    .filter(({ similarity }) => similarity >= NEAR)
    .sort((a, b) => b.similarity - a.similarity);
  const settled = weighAll(
    near.map(({ memory }) => memory),
    fact,
  ).filter(({ relation }) => relation !== 'apart');
  if (settled.some(({ relation, memory }) => relation === 'repeats' && memory.type === fact.type)) return [];
  return near.filter(({ memory }) => !settled.some((each) => each.memory === memory)).slice(0, MOST_TRIED);
}
