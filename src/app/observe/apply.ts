import {
  DEFAULT_IMPORTANCE,
  type Contradiction,
  type Decision,
  type MemoryType,
  type ObserveResult,
  type Origin,
  type StoredAnchor,
} from '../../core/memory';
import { reconcile } from '../../core/reconcile/reconcile';
import type { Verdict } from '../../core/reconcile/verdict';
import type { Database } from '../../store/database';
import { memoryRow, pairOf, predecessorsOf } from '../../store/tables/memories';
import type { MemoryRow } from '../../store/tables/rows';
import { candidatesFor } from '../../store/index/candidates';
import { anchorOnRestating } from '../anchors/restating';
import type { Recorder } from '../history/recorder';
import { requireActive } from '../catalog/catalog';
import { absorb, settle, supersede } from './relations';

/** A fact that is ready to store: checked, cleaned and redacted. */
export interface NewFact {
  content: string;
  type: MemoryType;
  domain: string;
  importance?: number;
  emotion?: string | null;
  anchor?: StoredAnchor | null;
  decision?: Decision | null;
  /** On by default, except for events. */
  dedup?: boolean;
  /** On by default wherever dedup is. */
  contradictions?: boolean;
  /** The whole id of a memory to supersede, whatever the rules would say. */
  replaces?: string;
  /** For a source that may hold the older truth: contradictions are flagged, and supersede nothing. */
  flagOnly?: boolean;
  /** False when only a document says it. */
  direct?: boolean;
  origin?: Origin;
  createdAt?: string;
  /** How many secrets were taken out of it. */
  redacted?: number;
}

/** Reconciles a fact with the store that is being written, and carries out the verdict. */
export function storeFact(recorder: Recorder, fact: NewFact, verdict = judge(recorder.db, fact)): ObserveResult {
  const { db } = recorder;
  const replaced = fact.replaces && requireActive(memoryRow(db, fact.replaces), fact.replaces, 'replaced');
  const { action, matchId, similarity, reason, outdated, contradictions: found } = verdict;
  const match = matchId ? memoryRow(db, matchId) : undefined;

  let id: string;
  let contradictions: Contradiction[] = [];
  if (match && action === 'SKIPPED') {
    id = match.id;
    if (!outdated) restate(recorder, match, fact);
    // Saying one side again does not settle a pair that awaits a person's review.
    contradictions = found.flatMap((each) => {
      const flagOnly = fact.flagOnly || pairOf(db, match.id, each.id) !== undefined;
      return settle(recorder, match.id, [each], { flagOnly });
    });
  } else {
    const row = newRow(recorder, fact, match);
    id = row.id;
    recorder.put('memories', row);
    if (match) absorb(recorder, row, match);
    contradictions = settle(recorder, id, found, fact);
  }

  if (replaced) {
    supersede(recorder, replaced.id, id);
    contradictions.unshift({
      id: replaced.id,
      content: replaced.content,
      resolution: 'superseded',
      reason: ON_REQUEST,
    });
  }
  return {
    action,
    id,
    matchId,
    similarity,
    reason: replaced && action === 'CREATED' ? ON_REQUEST : reason,
    redacted: fact.redacted ?? 0,
    changeId: recorder.changeId,
    contradictions,
  };
}

const ON_REQUEST = 'replaced on request';

type Checks = Pick<NewFact, 'dedup' | 'contradictions'>;

/** The checks that a fact gets: those asked for, or else the defaults of its type. */
export function checksOf(fact: Checks & Pick<NewFact, 'type'>): Required<Checks> {
  const dedup = fact.dedup ?? fact.type !== 'episodic';
  return { dedup, contradictions: fact.contradictions ?? (dedup && fact.type !== 'episodic') };
}

export function judge(db: Database, fact: NewFact): Verdict {
  const { dedup, contradictions } = checksOf(fact);
  if (!dedup && !contradictions) {
    const reason = fact.dedup === false ? 'stored as given: dedup is off' : 'events are unique by time';
    return { action: 'CREATED', matchId: null, similarity: null, reason, outdated: false, contradictions: [] };
  }
  const known = candidatesFor(db, fact).filter(({ id }) => id !== fact.replaces);
  const earlier = (id: string): MemoryRow[] => (fact.replaces ? [] : predecessorsOf(db, id));
  return reconcile(fact, known, { dedup, contradictions, predecessorsOf: earlier });
}

/** Whether a fact that one text states twice is worth storing again: something in between has overruled it. */
export function changesBack(db: Database, fact: NewFact): boolean {
  const { action, contradictions } = judge(db, fact);
  return action !== 'SKIPPED' && contradictions.some(({ resolution }) => resolution === 'superseded');
}

function restate(recorder: Recorder, match: MemoryRow, fact: NewFact): void {
  recorder.update(match.id, {
    seenCount: match.seenCount + 1,
    direct: match.direct || (fact.direct ?? true),
    importance: Math.max(match.importance, fact.importance ?? 0),
    emotion: match.emotion ?? fact.emotion ?? null,
    anchor: anchorOnRestating(recorder.soul, match.anchor, fact.anchor ?? null),
  });
}

function newRow(recorder: Recorder, fact: NewFact, match: MemoryRow | undefined): MemoryRow {
  const { soul, now } = recorder;
  return {
    id: recorder.unusedId('memories'),
    type: fact.type,
    content: fact.content,
    importance: fact.importance ?? match?.importance ?? DEFAULT_IMPORTANCE,
    domain: fact.domain,
    emotion: fact.emotion ?? null,
    project: soul.project()?.name ?? null,
    status: 'active',
    supersededBy: null,
    merged: false,
    seenCount: 1,
    origin: fact.origin ?? soul.actor.origin,
    direct: fact.direct ?? true,
    anchor: fact.anchor ?? null,
    decision: fact.decision ?? null,
    revision: 1,
    createdAt: fact.createdAt ?? now,
    updatedAt: now,
  };
}
