import { SoulError } from '../../core/errors';
import { stepsOf } from '../../store/tables/changes';
import type { Database } from '../../store/database';
import { wasPurged } from '../../store/tables/purge-rows';
import { getRow, type ChangeRow, type EffectRow, type TrackedTable } from '../../store/tables/rows';
import { isMereCount } from './recorder';
import { copiesOf } from '../observe/relations';

interface Undo {
  id: string;
  undoes: string;
}

/** Refuses an undo that would also take back, or double, what a later change did. */
export function refuseIfChangedSince(db: Database, undo: Undo, effects: EffectRow[]): void {
  const id = undo.undoes;
  const undoneBy = getRow(db, 'changes', [id])?.undoneBy;
  if (undoneBy) throw new SoulError('refused', `Change ${id} has been undone already, by change ${undoneBy}.`);

  for (const effect of effects.filter((each) => !onlyCounts(each))) {
    if (effect.target === 'memories' && !getRow(db, 'memories', [effect.key])) {
      throw new SoulError('refused', `${effect.key} was purged while change ${id} was being undone. Undo it again.`);
    }
    const successor = effect.after?.supersededBy;
    if (typeof successor === 'string' && wasPurged(db, successor)) {
      throw new SoulError(
        'refused',
        `Change ${id} cannot be undone: ${successor} was purged. Restore ${effect.key} instead.`,
      );
    }
    const later = laterChange(db, effect.target, effect.key, undo) ?? laterCopy(db, effect, undo);
    if (!later) continue;
    const what = `${later.kind}${later.memory ? ` ${later.memory}` : ''}, from the ${later.origin}`;
    throw new SoulError('refused', `Change ${id} was overtaken by change ${later.id} (${what}). Undo that one first.`);
  }
}

/** The latest change to a row, after the one being undone, that still has an effect. */
function laterChange(db: Database, target: TrackedTable, key: string, undo: Undo): ChangeRow | undefined {
  const steps = stepsOf(db, target, key, undo.undoes).filter(({ change }) => change.id !== undo.id);
  // An undo and the change that it undid cancel out, if both came later.
  const later = new Set(steps.map(({ change }) => change.id));
  const standing = steps.filter(({ change }) => !change.undoneBy && !(change.undoes && later.has(change.undoes)));
  return standing.findLast(({ effect }) => !onlyCounts(effect))?.change;
}

/** The change that stored a fact again, while the memory that the undo would bring back was gone. */
function laterCopy(db: Database, { target, key, before }: EffectRow, undo: Undo): ChangeRow | undefined {
  if (target !== 'memories' || before?.status !== 'active') return undefined;
  const copies = copiesOf(db, getRow(db, 'memories', [key])!);
  return copies.map((copy) => laterChange(db, 'memories', copy.id, undo)).find(Boolean);
}

function onlyCounts({ target, before }: EffectRow): boolean {
  return target === 'memories' && before !== null && isMereCount(Object.keys(before));
}
