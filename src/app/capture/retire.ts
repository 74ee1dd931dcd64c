import type { Database } from '../../store/database';
import { hasPassage, supersededBy } from '../../store/tables/documents';
import { memoryRow } from '../../store/tables/memories';
import { getRow, keyOf, type MemoryRow, type PassageRow } from '../../store/tables/rows';
import type { Recorder } from '../history/recorder';
import { revive } from '../observe/relations';

export interface Retirement {
  /** Memories that nothing supports any more. They are deleted, and can be restored. */
  retired: string[];
  /** Memories that a retired one had superseded, and that are active again. */
  revived: string[];
}

/** Drops one passage each. Superseded ones go first, or retiring a successor would revive what is about to leave. */
export function dropsOf(passages: PassageRow[]): ((recorder: Recorder) => Retirement[])[] {
  const isPast = ({ db }: Recorder, { memory }: PassageRow): boolean =>
    memoryRow(db, memory ?? '')?.status !== 'active';
  return [
    ...passages.map((row) => (recorder: Recorder) => (isPast(recorder, row) ? [dropPassages(recorder, [row])] : [])),
    ...passages.map((row) => (recorder: Recorder) => [dropPassages(recorder, [row])]),
  ];
}

/** Takes passages out of their document, and retires each memory that only they supported. */
export function dropPassages(recorder: Recorder, passages: PassageRow[]): Retirement {
  const { db } = recorder;
  const supported = new Set<string>();
  for (const passage of passages) {
    // Read anew: a merge may have handed the passage to another memory since the caller read it.
    const memory = getRow(db, 'passages', keyOf('passages', passage))?.memory;
    if (memory) supported.add(memory);
    recorder.remove('passages', keyOf('passages', passage));
  }
  const retired = [...supported].filter((id) => {
    const row = memoryRow(db, id);
    return row?.status === 'active' && !isSupported(db, row);
  });
  for (const id of retired) recorder.update(id, { status: 'deleted' });
  return { retired, revived: retired.flatMap((id) => revivePredecessors(recorder, id)) };
}

/** What several drops came to. */
export function retirementOf(drops: Retirement[]): Retirement {
  const retired = new Set(drops.flatMap((each) => each.retired));
  return { retired: [...retired], revived: drops.flatMap(({ revived }) => revived).filter((id) => !retired.has(id)) };
}

function isSupported(db: Database, row: MemoryRow): boolean {
  return row.direct || hasPassage(db, row.id);
}

/** Walks back past the memories that have lost their support too, to the latest that has not. */
function revivePredecessors(recorder: Recorder, id: string): string[] {
  const { db } = recorder;
  const revived: string[] = [];
  const gone = new Set([id]);
  for (const successor of gone) {
    for (const row of supersededBy(db, successor)) {
      if (row.status !== 'superseded' || !isSupported(db, row)) gone.add(row.id);
      else if (revive(recorder, row)) revived.push(row.id);
    }
  }
  return revived;
}
