import type { WholeMemory } from '../../formats/reading';
import { stepsOf } from '../../store/tables/changes';
import type { MemoryRow } from '../../store/tables/rows';
import type { Recorder } from '../history/recorder';

/** The older version still gives its count and, if this store has never held it, leaves its text in the history. */
export function keepFromOlder(recorder: Recorder, local: MemoryRow, { content, seenCount }: WholeMemory): void {
  const { db, tx, soul, now } = recorder;
  if (seenCount > local.seenCount) recorder.update(local.id, { seenCount });
  if (content === local.content) return;
  if (stepsOf(db, 'memories', local.id).some(({ effect }) => effect.before?.content === content)) return;

  // It is recorded as set and at once taken back, so that it overtakes no change and there is nothing of it to undo.
  const [there, back] = [recorder.unusedId('changes'), recorder.unusedId('changes')];
  const shared = { at: now, ...soul.actor, project: null, memory: local.id, copied: true };
  const effect = { target: 'memories', key: local.id } as const;
  const [theirs, ours] = [{ content }, { content: local.content }];
  tx.put('changes', { ...shared, id: there, kind: 'imported', reason: 'an older text', undoes: null, undoneBy: back });
  tx.put('effects', { ...effect, change: there, before: ours, after: theirs });
  tx.put('changes', {
    ...shared,
    id: back,
    kind: 'undone',
    reason: 'the later text stays',
    undoes: there,
    undoneBy: null,
  });
  tx.put('effects', { ...effect, change: back, before: theirs, after: ours });
}
