import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../database';
import type { Transaction } from '../log/transaction';
import { effectKey, rowKey, type Step } from '../tables/changes';
import {
  keyOf,
  select,
  TABLE_NAMES,
  type ChangeRow,
  type EffectRow,
  type Fields,
  type MemoryRow,
  type Rows,
  type Table,
  type TrackedTable,
} from '../tables/rows';

// When a project is split, each side gets the store as it would be without the other side's changes. A change that
// cannot be placed counts for both, and what one side created is always in that side's share. So nothing is lost.

export type Share = { [T in Table]: Rows[T][] };

interface SidedStep extends Step {
  isForeign: boolean;
}

/** `others` are the checkouts of the other side. */
export function shareOf(db: Database, others: string[]): Share {
  const isForeign = ({ checkout }: ChangeRow): boolean => others.includes(checkout ?? '');
  const changes = select(db, 'changes', 'ORDER BY n');
  const byId = new Map(changes.map((change) => [change.id, change]));
  const steps = select(db, 'effects', 'JOIN changes ON changes.id = change ORDER BY n').map((effect): SidedStep => {
    const change = byId.get(effect.change)!;
    return { change, effect, isForeign: isForeign(change) };
  });
  const own = <T extends TrackedTable>(table: T, rows = select(db, table, '')): Rows[T][] =>
    withoutForeignSteps(table, rows, steps);

  const stored = select(db, 'memories', 'ORDER BY n');
  const memories = keepingOwnSuccessors(stored, own('memories', stored));
  const ids = new Set(memories.map(({ id }) => id));
  const passages = own('passages').filter(({ memory }) => !memory || ids.has(memory));
  const documents = new Map(own('documents').map((document) => [document.id, document]));
  const inUse = new Set(passages.map(({ document }) => document));
  for (const row of select(db, 'documents', ''))
    if (inUse.has(row.id) && !documents.has(row.id)) documents.set(row.id, row);
  return {
    memories,
    passages,
    documents: [...documents.values()],
    conflicts: select(db, 'conflicts', '').filter(({ older, newer }) => ids.has(older) && ids.has(newer)),
    topics: select(db, 'topics', '').filter(({ document }) => documents.has(document)),
    sessions: select(db, 'sessions', ''),
    settings: select(db, 'settings', ''),
    answers: own('answers'),
    ...historyOf(changes, steps, ids, isForeign),
  };
}

function withoutForeignSteps<T extends TrackedTable>(table: T, rows: Rows[T][], steps: SidedStep[]): Rows[T][] {
  const lives = new Map<string, { row?: Rows[T]; steps: SidedStep[] }>();
  for (const row of rows) lives.set(effectKey(keyOf(table, row)), { row, steps: [] });
  for (const step of steps.filter(({ effect }) => effect.target === table)) {
    const life = lives.get(step.effect.key) ?? { steps: [] };
    life.steps.push(step);
    lives.set(step.effect.key, life);
  }
  return [...lives.values()].flatMap(
    (life) => (rewound(life.row as Fields | undefined, life.steps) as Rows[T] | undefined) ?? [],
  );
}

/** Takes the foreign steps back, newest first, but for the fields that this side has set since. */
function rewound(current: Fields | undefined, steps: SidedStep[]): Fields | undefined {
  // It lives in another store now.
  if (current?.status === 'moved') return current;
  let row = current;
  let isAdopted = false;
  const settled = new Set(['revision', 'updatedAt']);
  for (const step of [...steps].reverse()) {
    const { before, after } = step.effect;
    if (!step.isForeign) {
      if (!before || !after) return row;
      isAdopted ||= adopts(step);
      for (const field of Object.keys(after)) settled.add(field);
    } else if (!before) row = isAdopted ? row : undefined;
    else if (!after) row ??= before;
    else if (row && before.status !== 'moved') {
      row = { ...row, ...Object.fromEntries(Object.entries(before).filter(([field]) => !settled.has(field))) };
    }
  }
  return row;
}

/** To state or edit the other side's memory is to share it. To supersede or delete it is not. */
function adopts({ change, effect: { target, after } }: Step): boolean {
  if (target !== 'memories') return true;
  if (change.kind === 'undone' || (after?.status ?? 'active') !== 'active') return false;
  return after?.seenCount !== undefined || after?.revision !== undefined;
}

/** A value that the other side superseded comes back, unless this side has since replaced it too. */
function keepingOwnSuccessors(stored: MemoryRow[], own: MemoryRow[]): MemoryRow[] {
  const successors = new Map(stored.map((row) => [row.id, row.status === 'superseded' ? row.supersededBy : null]));
  const standing = new Set(own.filter(({ status }) => status !== 'deleted').map(({ id }) => id));
  return own.map((row) => {
    const seen = new Set([row.id]);
    for (let id = successors.get(row.id); row.status === 'active' && id && !seen.has(id); id = successors.get(id)) {
      if (standing.has(id)) return { ...row, status: 'superseded', supersededBy: id };
      seen.add(id);
    }
    return row;
  });
}

/** This side's steps on the memories that it keeps, and the creation of those that it shares. */
function historyOf(
  changes: ChangeRow[],
  steps: SidedStep[],
  ids: Set<string>,
  isForeign: (change: ChangeRow) => boolean,
): Pick<Share, 'changes' | 'effects'> {
  const isAboutOwn = (effect: EffectRow): boolean =>
    !['memories', 'conflicts'].includes(effect.target) || rowKey(effect).every((id) => ids.has(String(id)));
  const isKept = ({ effect, isForeign }: SidedStep): boolean =>
    isAboutOwn(effect) && (!isForeign || (effect.target === 'memories' && !effect.before));
  const effects = steps.filter(isKept).map(({ effect }) => effect);
  const withEffects = new Set(effects.map(({ change }) => change));
  const cut = new Set(steps.filter((step) => !isKept(step)).map(({ change }) => change.id));
  const kept = changes.filter((change) => withEffects.has(change.id) || (!cut.has(change.id) && !isForeign(change)));
  const keptIds = new Set(kept.map(({ id }) => id));
  return {
    effects,
    changes: kept.map((change) => ({
      ...change,
      copied: change.copied || isForeign(change),
      // It may quote a memory that is no longer here, where a purge would not find it.
      reason: cut.has(change.id) ? null : change.reason,
      undoneBy: keptIds.has(change.undoneBy ?? '') ? change.undoneBy : null,
    })),
  };
}

/** A share without the memories that have gone to another store. */
export function withoutMoved(share: Share): Share {
  const memories = share.memories.filter(({ status }) => status !== 'moved');
  const ids = new Set(memories.map(({ id }) => id));
  const isLeft = ({ target, key }: EffectRow): boolean => target === 'memories' && !ids.has(key);
  const cut = new Set(share.effects.filter(isLeft).map(({ change }) => change));
  const effects = share.effects.filter((effect) => !isLeft(effect));
  const withEffects = new Set(effects.map(({ change }) => change));
  const changes = share.changes
    .filter(({ id }) => withEffects.has(id) || !cut.has(id))
    .map((change) => (cut.has(change.id) ? { ...change, reason: null } : change));
  return { ...share, memories, effects, changes };
}

/** Makes a store hold a share. Memories are never removed, so those that it lacks are marked as moved, and returned. */
export function reduceTo(tx: Transaction, share: Share): MemoryRow[] {
  const gone: MemoryRow[] = [];
  for (const table of TABLE_NAMES) {
    const rows = new Map(select(tx.db, table, '').map((row) => [effectKey(keyOf(table, row)), row]));
    for (const row of share[table]) {
      const key = effectKey(keyOf(table, row));
      if (!isDeepStrictEqual(rows.get(key), row)) tx.put(table, row);
      rows.delete(key);
    }
    for (const row of rows.values()) {
      if (table === 'memories') gone.push(row as MemoryRow);
      else tx.remove(table, keyOf<Table>(table, row));
    }
  }
  for (const row of gone) tx.put('memories', { ...row, status: 'moved', supersededBy: null });
  return gone;
}
