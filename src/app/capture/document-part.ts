import type { ObserveResult } from '../../core/memory';
import { passagesOf, passagesOfPart } from '../../store/tables/documents';
import { memoryRow } from '../../store/tables/memories';
import type { PassageRow } from '../../store/tables/rows';
import type { OnProgress } from '../background/long-work';
import type { Recorder } from '../history/recorder';
import { changesBack, rulingOn } from '../observe/decide';
import type { NewFact } from '../observe/fact';
import { storeFact } from '../observe/observe';
import { saysAllOf } from '../observe/relations';
import { dropPassages, type Retirement } from './retire';

export interface Part {
  document: string;
  /** Undefined for the whole document. */
  name?: string;
  /** What this part holds in other documents has been observed already: a session's topic may drift as it grows. */
  spansDocuments?: boolean;
}

/** A sentence of a text, and the facts that it states. */
export interface Passage {
  digest: string;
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

export interface PartUpdate extends Retirement {
  results: FactResult[];
  /** How many facts the part held already. */
  unchanged: number;
}

/** Observes the passages that are new to a part. To `replace`, it also drops those that are no longer among them. */
export function updatePart(
  recorder: Recorder,
  part: Part,
  passages: Passage[],
  mode: 'replace' | 'append',
  onProgress?: OnProgress,
): PartUpdate {
  const { db } = recorder;
  const { document, name = '' } = part;
  const held = passagesOf(db, document, part.name);
  const heldDigests = new Set(held.map(({ digest }) => digest));
  const wanted = new Set(passages.map(({ digest }) => digest));
  const leaving = mode === 'replace' ? held.filter(({ digest }) => !wanted.has(digest)) : [];

  const elsewhere = part.spansDocuments ? passagesOfPart(db, name) : [];
  const carried = elsewhere.filter(({ digest }) => wanted.has(digest) && !heldDigests.has(digest));
  for (const row of carried) recorder.put('passages', { ...row, document });
  const known = [...held, ...carried].filter(({ digest }) => wanted.has(digest));
  const knownDigests = new Set(known.map(({ digest }) => digest));
  const fresh = passages.filter(({ digest }) => !knownDigests.has(digest));

  // The rest leave last, so that a sentence that was merely reworded keeps its memory, and a new value names the old.
  const first = dropPassages(recorder, inTheWay(recorder, leaving, fresh));
  const results = fresh.flatMap((passage, done) => {
    onProgress?.(done, fresh.length);
    return observePassage(recorder, { document, part: name }, passage);
  });
  const last = dropPassages(recorder, leaving);

  const retired = new Set([...first.retired, ...last.retired]);
  return {
    results: results.map((result) => ({
      ...result,
      contradictions: result.contradictions.filter(({ id }) => !retired.has(id)),
    })),
    retired: [...retired],
    revived: [...first.revived, ...last.revived].filter((id) => memoryRow(db, id)?.status === 'active'),
    unchanged: new Set(known.filter(({ position }) => position !== NO_FACTS).map(({ digest }) => digest)).size,
  };
}

function observePassage(
  recorder: Recorder,
  where: Pick<PassageRow, 'document' | 'part'>,
  { digest, facts, noteIfEmpty, isRepeat }: Passage,
): FactResult[] {
  const { db } = recorder;
  const note = (position: number, memory: string | null): void =>
    recorder.put('passages', { ...where, digest, position, memory });
  if (facts.length === 0 && noteIfEmpty) note(NO_FACTS, null);
  return facts.flatMap((fact, position) => {
    if (isRepeat && !changesBack(db, fact)) return [];
    const result = storeFact(recorder, { ...fact, direct: false });
    // An outdated echo is matched with the memory that overtook it, which it does nothing to support.
    const isEcho =
      result.action === 'SKIPPED' && memoryRow(db, result.id)?.content !== fact.content && rulingOn(db, fact).outdated;
    note(position, isEcho ? null : result.id);
    return { ...result, changeId: recorder.id, content: fact.content };
  });
}

/**
 * The leaving passages whose memory says more than a new passage, which would be SKIPPED in its favour. When "Postgres
 * 16 on RDS" is cut down to "Postgres 16", the longer memory must go first, or it would live on.
 */
function inTheWay({ db }: Recorder, leaving: PassageRow[], fresh: Passage[]): PassageRow[] {
  if (leaving.length === 0) return [];
  const richer = new Set<string>();
  for (const fact of fresh.flatMap(({ facts }) => facts)) {
    const { action, matchId } = rulingOn(db, fact);
    const match = action === 'SKIPPED' && matchId ? memoryRow(db, matchId) : undefined;
    if (match && !saysAllOf(fact, match)) richer.add(match.id);
  }
  return leaving.filter(({ memory }) => memory !== null && richer.has(memory));
}
