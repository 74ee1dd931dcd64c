import type { Decision } from '../../core/memory';
import type { WholeMemory } from '../../formats/reading';
import { stepsOf } from '../../store/tables/changes';
import type { Database } from '../../store/database';
import type { EffectRow, MemoryRow } from '../../store/tables/rows';

/**
 * What was done to a memory here, and is missing from a later version only because its writer had not seen it. The
 * later `updatedAt` settles two edits of one thing. It must not take back an edit of something else.
 */
export function unseenWork(db: Database, local: MemoryRow, later: WholeMemory): Partial<MemoryRow> {
  if (local.status !== 'active' || later.status === 'deleted') return {};
  const edits = stepsOf(db, 'memories', local.id)
    .filter(({ change }) => change.kind === 'edited' && !change.undoneBy)
    .map(({ effect }) => effect);
  const decision = local.decision && later.decision && joined(local.decision, later.decision, edits);
  // One who saw the edit and went back to the old text on purpose has a higher revision than that edit gave.
  const hasOldText =
    later.content !== local.content &&
    edits.some(({ before, after }) => before?.content === later.content && later.revision <= Number(after?.revision));
  return {
    ...(decision && { decision }),
    // What superseded the old text has not been compared with the new one.
    ...(hasOldText && { content: local.content, status: 'active', supersededBy: null, merged: false }),
  };
}

/** The later decision with the outcome and the lessons that were recorded here. Null if it lacks none of them. */
function joined(local: Decision, later: Decision, edits: EffectRow[]): Decision | null {
  const outcomes = edits.flatMap(({ before, after }) =>
    before?.decision && after?.decision ? { from: before.decision as Decision, to: after.decision as Decision } : [],
  );
  if (outcomes.length === 0 || local.status === 'pending') return null;
  if (later.status === 'pending') return local;
  const learnt = outcomes.flatMap(({ from, to }) => to.lessons.filter((lesson) => !from.lessons.includes(lesson)));
  const missing = learnt.filter((lesson) => !later.lessons.includes(lesson));
  return missing.length > 0 ? { ...later, lessons: [...new Set([...later.lessons, ...missing])] } : null;
}
