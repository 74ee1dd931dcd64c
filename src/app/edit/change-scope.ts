import { isDeepStrictEqual } from 'node:util';
import type { Contradiction, Scope } from '../../core/memory';
import { stepsOf, type Step } from '../../store/tables/changes';
import type { Database } from '../../store/database';
import { memoryRow } from '../../store/tables/memories';
import { getRow, type MemoryRow } from '../../store/tables/rows';
import { change, type ChangeDraft, type Recorder } from '../history/recorder';
import { requireScope } from '../catalog/catalog';
import { flagContradictions } from '../observe/relations';
import type { Soul } from '../session';

export interface Move {
  source: Scope;
  target: Scope;
  /** Gives the memory as the source store has it, or refuses the move. */
  take: (db: Database) => MemoryRow;
  /** What else is to change about it. */
  fields: Partial<MemoryRow>;
  /** Runs in the write to each store. */
  alongside?: (recorder: Recorder) => void;
}

/**
 * Takes a memory to the other scope, and gives what it is flagged against there. The target is written first, with a
 * higher revision, so a crash in between loses nothing and shows it once.
 */
export function move(
  soul: Soul,
  draft: ChangeDraft & { id: string },
  { source, target, take, fields, alongside }: Move,
): Contradiction[] {
  requireScope(soul, target);
  for (;;) {
    const old = soul.read(source, take);
    const history = soul.read(source, (db) => stepsOf(db, 'memories', old.id));
    const contradictions = change(soul, target, draft, (recorder) => {
      arrive(recorder, old, history);
      alongside?.(recorder);
      const row = recorder.update(old.id, { ...fields, status: 'active', direct: true, revision: old.revision + 1 });
      return flagContradictions(recorder, row);
    });
    // If another process altered the source meanwhile, its work is carried over by going round again.
    const left = change(soul, source, draft, (recorder) => {
      if (!isDeepStrictEqual(memoryRow(recorder.db, old.id), old)) return false;
      alongside?.(recorder);
      recorder.update(old.id, { status: 'moved' });
      return true;
    });
    if (left) return contradictions;
  }
}

/** Brings the memory and its history into the target store, where it is not yet visible. */
function arrive({ db, tx }: Recorder, row: MemoryRow, history: Step[]): void {
  for (const { change: past, effect } of history) {
    const known = getRow(db, 'changes', [past.id]);
    // These reasons quote the memories that it replaced. Those stay behind, and purging them would not reach this store.
    const reason = past.kind === 'created' || past.kind === 'merged' ? null : past.reason;
    const isNews = !known || (known.copied && known.undoneBy !== past.undoneBy);
    if (isNews) tx.put('changes', { ...past, reason, copied: true });
    if (!getRow(db, 'effects', [past.id, 'memories', row.id])) tx.put('effects', effect);
  }
  tx.put('memories', { ...row, status: 'moved' });
}
