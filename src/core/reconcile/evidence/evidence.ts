/** The judge's probabilities for one text, the hypothesis, given another, the premise. They add up to 1. */
export interface Judgement {
  contradiction: number;
  entailment: number;
  neutral: number;
}

type ByPair<Value> = Map<string, Map<string, Value>>;

/**
 * What the models said about pairs of texts. It is plain data, gathered before a write. Being keyed by the texts
 * themselves, it may be incomplete by the time that it is used, but never wrong.
 */
export interface Evidence {
  similarities: ByPair<number>;
  /** By premise, then hypothesis. Null for a pair that is too long to judge. */
  judgements: ByPair<Judgement | null>;
}

export function noEvidence(): Evidence {
  return { similarities: new Map(), judgements: new Map() };
}

export function noteSimilarity(evidence: Evidence, one: string, other: string, cosine: number): void {
  note(evidence.similarities, one, other, cosine);
}

/** The cosine of two texts, in whichever order it was noted. */
export function similarityIn({ similarities }: Evidence, one: string, other: string): number | undefined {
  return similarities.get(one)?.get(other) ?? similarities.get(other)?.get(one);
}

export function noteJudgement(
  evidence: Evidence,
  premise: string,
  hypothesis: string,
  judgement: Judgement | null,
): void {
  note(evidence.judgements, premise, hypothesis, judgement);
}

/** Undefined if the judge has not been asked. */
export function judgementIn(
  { judgements }: Evidence,
  premise: string,
  hypothesis: string,
): Judgement | null | undefined {
  return judgements.get(premise)?.get(hypothesis);
}

function note<Value>(pairs: ByPair<Value>, first: string, second: string, value: Value): void {
  pairs.set(first, (pairs.get(first) ?? new Map<string, Value>()).set(second, value));
}
