import * as vscode from 'vscode';
import { tryLocate } from '../../app/catalog/catalog';
import { presentOne } from '../../app/catalog/present';
import { SORTS, type Sort } from '../../app/recall/list';
import type { Soul } from '../../app/session';
import type { Memory } from '../../core/memory';
import type { Extension } from '../extension';
import { choose } from '../pick';
import { Tree } from '../views/tree';
import { memoryOf } from './ref';
import { rowFor, typeRows, type Listing } from './rows';

const SORT_LABELS: Record<Sort, string> = {
  newest: 'Newest first',
  oldest: 'Oldest first',
  importance: 'Most important first',
  seen: 'Most often stated first',
  text: 'A to Z',
};

export function registerMemoriesView({ command, context, own, sessions }: Extension): void {
  let sort = SORTS.find((each) => each === context.workspaceState.get('sort')) ?? 'newest';
  let all = false;
  let revealedId: string | undefined;

  function revealedIn(soul: Soul): Memory | undefined {
    const found = revealedId ? tryLocate(soul, revealedId) : undefined;
    return found && (all || found.row.status === 'active') ? presentOne(soul, found) : undefined;
  }
  const listing = (soul: Soul): Listing => ({ soul, tree, sort, all, revealed: revealedIn(soul) });

  const tree: Tree = new Tree('soul.memories', sessions, (soul) => typeRows(listing(soul)), {
    canSelectMany: true,
    explainsFaults: true,
    note: () => all && 'all',
  });
  own(tree);

  async function showInactive(show: boolean): Promise<void> {
    all = show;
    tree.refresh();
    await vscode.commands.executeCommand('setContext', 'soul.showsInactive', show);
  }
  command('soul.showInactive', () => showInactive(true));
  command('soul.hideInactive', () => showInactive(false));

  command('soul.sort', async () => {
    const choices = SORTS.map((value) => ({ value, label: SORT_LABELS[value] }));
    sort = (await choose('Soul: Sort Memories', choices, { current: sort })) ?? sort;
    tree.refresh();
    await context.workspaceState.update('sort', sort);
  });

  command('soul.show', async (ref) => {
    const { soul, memory } = await memoryOf(sessions, ref);
    revealedId = memory.id;
    sessions.choose(soul.options.folder ?? undefined);
    await showInactive(all || memory.status !== 'active');
    const row = rowFor(listing(soul), memory);
    if (row) await tree.view.reveal(row, { focus: true });
  });
}
