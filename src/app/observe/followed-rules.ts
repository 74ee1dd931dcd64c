// A fact meets the project's followed rules. It is stored whatever they say, since a line of a file may go.
import type { Contradiction, ObserveResult, Related, Scope } from '../../core/memory';
import { noEvidence } from '../../core/reconcile/evidence/evidence';
import { relatedAmong } from '../../core/reconcile/reconcile';
import { pairOf } from '../../store/tables/memories';
import type { MemoryRow } from '../../store/tables/rows';
import { isServedByRule, rulingOnRules } from '../follow/compare-stored';
import { followedOf } from '../follow/followed';
import { Recorder } from '../history/recorder';
import { Soul } from '../session';
import type { Ruling } from './decide';
import { isChecked, type NewFact } from './fact';
import { MOST_RELATED } from './related';

export type RulesMet = Ruling & { known: MemoryRow[] };

/** Before the write, as it reads files. */
export function meetRules(soul: Soul, scope: Scope, fact: NewFact): RulesMet | undefined {
  const followed = scope === 'project' && isChecked(fact) ? followedOf(soul) : null;
  return followed ? rulingOnRules(followed, fact) : undefined;
}

/** A repeat is SKIPPED for the rule, which is served in its place. A contradiction is flagged, and changes no file. */
export function withRules(recorder: Recorder, fact: NewFact, met: RulesMet, result: ObserveResult): ObserveResult {
  const placeOf = (id: string): string => {
    const { path, startLine } = met.known.find((rule) => rule.id === id)!.anchor!;
    return `${path}:${startLine}`;
  };
  if (isServedByRule(fact, met) && !fact.sameAs) {
    const { matchId, similarity } = met;
    return {
      ...result,
      action: 'SKIPPED',
      id: matchId!,
      matchId,
      similarity,
      reason: `already in ${placeOf(matchId!)}`,
      related: [],
    };
  }

  const flagged = met.contradictions.map(({ id, content, reason }): Contradiction => {
    if (!pairOf(recorder.db, id, result.id)) {
      recorder.put('conflicts', { older: id, newer: result.id, reason, kept: false, at: recorder.now });
    }
    return { id, content, resolution: 'flagged', reason: `${reason}; in ${placeOf(id)}` };
  });
  const unsettled = met.known.filter(({ id }) => !flagged.some((each) => each.id === id));
  const near = relatedAmong(fact, unsettled, fact.evidence ?? noEvidence()).map(
    ({ memory: { id, content }, similarity }): Related => ({
      id,
      content,
      similarity,
      scope: 'project',
      note: `near a rule in ${placeOf(id)}`,
    }),
  );
  return {
    ...result,
    reason:
      result.action === 'CREATED' && result.contradictions.length === 0
        ? (flagged[0]?.reason ?? result.reason)
        : result.reason,
    contradictions: [...result.contradictions, ...flagged],
    related: [...result.related, ...near]
      .sort((one, other) => other.similarity - one.similarity)
      .slice(0, MOST_RELATED),
  };
}
