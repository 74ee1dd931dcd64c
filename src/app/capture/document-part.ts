import { isPerson } from '../../core/change';
import type { ObserveResult } from '../../core/memory';
import type { Database } from '../../store/database';
import { memoryRow } from '../../store/tables/memories';
import { getRow, keyOf, type PassageRow } from '../../store/tables/rows';
import type { Recorder } from '../history/recorder';
import { rulingOn, type Ruling } from '../observe/decide';
import type { NewFact } from '../observe/fact';
import { storeFact } from '../observe/observe';
import { saysAllOf, supportersOf } from '../observe/relations';
import { dropPassages, type Retirement } from './retire';

/** Where a text's passages are kept. */
export type Place = Pick<PassageRow, 'document' | 'part'>;

/** A sentence of a text, and the facts that it states. */
export interface Passage {
  digest: string;
  sentence: string;
  facts: NewFact[];
  /** Record it even with no facts, so that a model is not asked about it twice. */
  noteIfEmpty: boolean;
  /** It stands earlier in the same text too. */
  isRepeat: boolean;
}

/** The position of the row that records a passage with no facts. */
export const NO_FACTS = -1;

/** The outcome of a fact that was found in a text, with that fact. */
export type FactResult = ObserveResult & { content: string };

export type Effect = FactResult | Retirement;

/** Observes a sentence that is new to its part. `leaving` are the passages that the text no longer holds, by memory. */
export function addPassage(
  recorder: Recorder,
  place: Place,
  { digest, facts }: Passage,
  leaving: Map<string | null, PassageRow[]>,
): Effect[] {
  if (facts.length === 0) recorder.put('passages', { ...place, digest, position: NO_FACTS, memory: null });
  return facts.flatMap((fact, position) => {
    const row = { ...place, digest, position, memory: null };
    // Another process may be retaining the same text.
    if (getRow(recorder.db, 'passages', keyOf('passages', row))) return [];
    const inTheWay = leaving.size > 0 ? leaving.get(richerThan(recorder, fact) ?? '') : undefined;
    return [dropPassages(recorder, inTheWay ?? []), state(recorder, row, fact)];
  });
}

/**
 * Observes a sentence again if it goes back on what its own part said after it: "port 80", "port 81", "port 80".
 * `overrules` says whether this mention is later than the sentence with a given digest.
 */
export function restatePassage(
  recorder: Recorder,
  place: Place,
  { digest, facts }: Passage,
  overrules: (digest: string) => boolean,
): Effect[] {
  return facts.flatMap((fact, position) => {
    const row = getRow(recorder.db, 'passages', [place.document, place.part, digest, position]);
    const rivals = row ? overtakers(recorder.db, row) : [];
    const goesBack = rivals.length > 0 && rivals.every(overrules) && rulingFor(recorder, fact).action !== 'SKIPPED';
    return row && goesBack ? state(recorder, row, fact) : [];
  });
}

function state(recorder: Recorder, row: PassageRow, fact: NewFact): FactResult {
  const result = storeFact(recorder, { ...fact, direct: false });
  // An outdated echo is matched with the memory that overtook it, which it does nothing to support.
  const isEcho =
    result.action === 'SKIPPED' &&
    memoryRow(recorder.db, result.id)?.content !== fact.content &&
    rulingFor(recorder, fact).outdated;
  recorder.put('passages', { ...row, memory: isEcho ? null : result.id });
  return { ...result, changeId: recorder.id, content: fact.content };
}

/** The digests of the sentences, in the same part, whose memories took the place of this one's. */
function overtakers(db: Database, { document, part, memory }: PassageRow): string[] {
  const line = new Set([memory ?? '']);
  for (const id of line) {
    const row = memoryRow(db, id);
    if (row?.status === 'superseded' && row.supersededBy) line.add(row.supersededBy);
  }
  return [...line]
    .slice(1)
    .flatMap((id) => supportersOf(db, id))
    .flatMap((other) => (other.document === document && other.part === part ? other.digest : []));
}

/**
 * The memory that says more than a fact, which would be SKIPPED in its favour. When "Postgres 16 on RDS" is cut down to
 * "Postgres 16", the longer memory must go first, or it would live on.
 */
function richerThan(recorder: Recorder, fact: NewFact): string | undefined {
  const { action, matchId } = rulingFor(recorder, fact);
  const match = action === 'SKIPPED' && matchId ? memoryRow(recorder.db, matchId) : undefined;
  return match && !saysAllOf(fact, match) ? match.id : undefined;
}

function rulingFor({ db, soul }: Recorder, fact: NewFact): Ruling {
  return rulingOn(db, { ...fact, confirmed: isPerson(soul.actor) });
}
