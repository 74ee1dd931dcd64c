import type { Anchor, Staleness } from '../../core/memory';
import { listRows } from '../../store/tables/memories';
import { memoriesBy, type Located } from '../catalog/catalog';
import { Soul } from '../session';

/** Why each of these memories may no longer be true, by its id. `anchors` has where their lines are now. */
export function stalenessOf(_soul: Soul, memories: Located[], anchors: Map<string, Anchor>): Map<string, Staleness> {
  return new Map(
    memories.flatMap(({ row: { id } }) => {
      const anchor = anchors.get(id);
      return anchor?.state === 'stale'
        ? [[id, { reason: `its lines in ${anchor.path} have changed`, isGone: false }]]
        : [];
    }),
  );
}

/** The active memories that could be stale. */
export function staleCandidates(soul: Soul): Located[] {
  return memoriesBy(soul, (db) => listRows(db, { anchored: true }));
}
