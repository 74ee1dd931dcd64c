import * as fs from 'node:fs';
import type { Actor } from '../../core/change';
import type { Database } from '../database';
import { claimFile, randomId, readText } from '../files';
import type { Transaction } from '../log/transaction';
import type { BackedUpStore } from '../recovery/backed-up-store';
import { purgedIds, wasPurged } from '../tables/purge-rows';
import { getRow } from '../tables/rows';
import { checkoutAt, linkCheckout, ownIdOf, type Sides } from './checkouts';
import type { Owner } from './location';
import { ownerAt } from './projects';
import { readableRegistration, splitFile, updateRegistration } from './registry';
import { reduceTo, shareOf, withoutMoved, type Share } from './shares';

// A split is written down before it begins, and each step can be repeated. So processes that meet it at once all carry
// out the same one, and the next to come finishes it after a crash.

interface Plan extends Sides {
  /** The new project's. */
  id: string;
}

export interface SplitAccess {
  home: string;
  actor: Actor;
  open: (owner: Owner) => BackedUpStore;
}

/** Makes a new project of the leaving checkouts, and gives it. With no sides, it finishes a split that has begun. */
export function carryOutSplit({ home, actor, open }: SplitAccess, from: string, sides: Sides | null): Owner | null {
  const old = readableRegistration(home, from);
  const file = splitFile(home, from);
  if (old && sides) claimFile(file, JSON.stringify({ id: randomId(), ...sides } satisfies Plan));
  const plan = JSON.parse(readText(file) ?? 'null') as Plan | null;
  if (!plan) return null;
  // Another process may have carried out the whole split since these sides were worked out.
  const leaving = plan.leaving
    .map(checkoutAt)
    .filter((each) => fs.existsSync(each.root) && [null, from, plan.id].includes(ownIdOf(home, each)));
  const owner = old && leaving[0] ? ownerAt(leaving[0], plan.id) : null;
  if (old && owner) {
    const [source, target] = [open(old), open(owner)];
    target.write((tx) => {
      if (getRow(tx.db, 'changes', [plan.id])) return;
      noteSplit(
        tx,
        { id: plan.id, actor, other: old },
        source.read((db) => fill(tx, db, plan, owner)),
      );
    });
    for (const checkout of leaving) linkCheckout(home, checkout, owner.id);
    source.write((tx) => {
      target.write((late) => addLateChanges(late, leaversShare(tx.db, plan, owner), plan));
      const gone = reduceTo(tx, shareOf(tx.db, plan.leaving));
      if (gone.length > 0) noteSplit(tx, { id: plan.id, actor, other: owner }, gone);
    });
    const [stayer] = plan.staying;
    if (stayer && plan.leaving.includes(old.root ?? ''))
      updateRegistration(home, { ...old, ...ownerAt(checkoutAt(stayer), from) });
  }
  fs.rmSync(file, { force: true });
  return owner;
}

function leaversShare(source: Database, plan: Plan, { id, name }: Owner): Share {
  const share = withoutMoved(shareOf(source, plan.staying));
  return {
    ...share,
    memories: share.memories.map((row) => ({ ...row, project: name })),
    // A move's project is where a purge must look next, and that is still the old one.
    changes: share.changes.map((row) => (row.kind === 'moved' ? row : { ...row, project: id })),
  };
}

/** Fills the new store, and gives the memories that will be in it alone. */
function fill(tx: Transaction, source: Database, plan: Plan, owner: Owner): { id: string }[] {
  const share = leaversShare(source, plan, owner);
  reduceTo(tx, share);
  const purged = purgedIds(source);
  if (purged.length > 0) tx.erase(purged);
  const staying = new Set(shareOf(source, plan.leaving).memories.map(({ id }) => id));
  return share.memories.filter(({ id }) => !staying.has(id));
}

/** The leaving side may have written to the old store after the new one was filled. */
function addLateChanges(tx: Transaction, share: Share, plan: Plan): void {
  for (const change of share.changes) {
    if (change.copied || !plan.leaving.includes(change.checkout ?? '') || getRow(tx.db, 'changes', [change.id]))
      continue;
    const effects = share.effects.filter((effect) => effect.change === change.id && effect.target === 'memories');
    if (effects.some(({ key }) => wasPurged(tx.db, key))) continue;
    tx.put('changes', change);
    for (const effect of effects) tx.put('effects', effect);
    const touched = new Set(effects.map(({ key }) => key));
    for (const row of share.memories) if (touched.has(row.id)) tx.put('memories', row);
  }
}

/** Shows in each memory's history, and leads a purge to the other store, whose files may still hold its words. */
function noteSplit(
  tx: Transaction,
  { id, actor, other }: { id: string; actor: Actor; other: Owner },
  moved: { id: string }[],
): void {
  const blank = { memory: null, undoes: null, undoneBy: null };
  const at = new Date().toISOString();
  const reason = `split from ${other.name}`;
  tx.put('changes', { id, kind: 'moved', at, ...actor, project: other.id, reason, copied: true, ...blank });
  for (const memory of moved)
    tx.put('effects', { change: id, target: 'memories', key: memory.id, before: {}, after: {} });
}
