import type { Database } from '../../store/database';
import { activeSuccessorOf, memoryRow } from '../../store/tables/memories';
import type { Recorder } from '../history/recorder';
import { revive } from '../observe/relations';
import type { Incoming } from './import-row';
import type { Outcome } from '../background/short-writes';

// Two people can each keep a fact and still lose it between them: one keeps the old side of a conflict and the other
// the new, or one merges a copy into the memory that the other deletes. Each row's later version then leaves none active.

/** The memories that are active on one side, and on the other are superseded by one that has not been deleted. */
export function keptByBoth(db: Database, file: Map<string, Incoming>, changed: string[]): string[] {
  return changed.filter((id) => {
    const [ours, theirs] = [memoryRow(db, id), file.get(id)!];
    if (ours?.status === 'active') return theirs.status === 'superseded' && !endsDeleted(file, id);
    return ours?.status === 'superseded' && theirs.status === 'active' && activeSuccessorOf(db, ours) !== undefined;
  });
}

function endsDeleted(file: Map<string, Incoming>, id: string): boolean {
  const line = new Set([id]);
  for (const each of line) {
    const memory = file.get(each);
    if (!memory || memory.status === 'deleted') return true;
    if (memory.status === 'superseded' && memory.supersededBy) line.add(memory.supersededBy);
  }
  return false;
}

/** Once every row has arrived: makes active again those of them whose line of successors now leads nowhere. */
export function reviveStranded(recorder: Recorder, ids: string[]): Outcome[] {
  const { db } = recorder;
  const stranded = ids
    .flatMap((id) => memoryRow(db, id) ?? [])
    .filter((row) => row.status === 'superseded' && !activeSuccessorOf(db, row));
  return stranded.flatMap((row) => {
    const contradictions = revive(recorder, row);
    if (!contradictions) return [];
    return { action: 'merged', line: null, content: row.content, flagged: contradictions.length > 0 };
  });
}
