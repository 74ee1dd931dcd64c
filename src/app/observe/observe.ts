import { isPerson } from '../../core/change';
import type { ObserveResult } from '../../core/memory';
import { Transaction } from '../../store/log/transaction';
import type { AnchorOptions } from '../anchors/anchor-at';
import { change, record, Recorder } from '../history/recorder';
import { Soul } from '../session';
import { apply } from './apply';
import { decide, findCandidates } from './decide';
import type { NewFact } from './fact';
import { prepare, type Observation } from './prepare';

export interface ObserveOptions extends AnchorOptions {
  /** Says what would happen, and writes nothing. */
  dryRun?: boolean;
}

const KINDS = { CREATED: 'created', SKIPPED: 'skipped', MERGED: 'merged' } as const;

/** Stores one fact as given, reconciled with the memories of its scope and domain. */
export function observe(soul: Soul, input: unknown, options: ObserveOptions = {}): ObserveResult {
  const fact = prepare(soul, input, options);
  const work = (tx: Transaction): ObserveResult => observeIn(soul, tx, fact);
  return options.dryRun ? { ...soul.rehearse(fact.scope, work), changeId: null } : soul.write(fact.scope, work);
}

/** The three steps that every fact takes inside a write, whether it was observed, retained or imported. */
export function storeFact(recorder: Recorder, given: NewFact): ObserveResult {
  const fact = { ...given, confirmed: isPerson(recorder.soul.actor) };
  const known = findCandidates(recorder.db, fact);
  const ruling = decide(recorder.db, fact, known);
  return apply(recorder, fact, ruling);
}

/** One fact as one change, inside a write to its scope. */
export function observeIn(soul: Soul, tx: Transaction, fact: Observation): ObserveResult {
  return record(soul, fact.scope, tx, { kind: 'created' }, (recorder) => {
    const result = storeFact(recorder, fact);
    // The reason for a plain CREATED may quote a memory that the change did not touch, and that a purge would miss.
    const reasons = result.action === 'CREATED' ? result.contradictions.map(({ reason }) => reason) : [result.reason];
    Object.assign(recorder.draft, {
      kind: KINDS[result.action],
      memory: result.id,
      reason: reasons.join('; ') || null,
    });
    return result;
  });
}

/** Stores facts in the default scope as one change, so that one undo takes them all back. */
export function observeTogether(soul: Soul, inputs: object[], options: AnchorOptions = {}): ObserveResult[] {
  const [scope] = soul.scopes;
  const facts = inputs.map((input) => prepare(soul, { ...input, scope }, options));
  return change(soul, scope, { kind: 'created', reason: `${facts.length} facts` }, (recorder) =>
    facts.map((fact) => storeFact(recorder, fact)),
  );
}
