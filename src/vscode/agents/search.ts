import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { listMemories } from '../../app/recall/list';
import { recall, recallByWords, type RecallResult } from '../../app/recall/recall';
import type { Soul } from '../../app/session';
import { DEFAULT_DOMAIN, type Memory } from '../../core/memory';
import { forQuickPick, oneLine } from '../escape';
import type { Extension } from '../extension';
import { summaryOf, TYPES } from '../memory/appearance';
import { refTo } from '../memory/ref';
import { complaint, count, dotted } from '../wording';

const LIMIT = 50;
/** The models are asked once typing has paused for this long. */
const PAUSE_MS = 150;
/** About what one row has room for. Longer text goes on in a second line. */
const LABEL_LENGTH = 70;

interface Action extends vscode.QuickInputButton {
  command: string;
}

interface Item extends vscode.QuickPickItem {
  memoryId?: string;
  buttons?: Action[];
}

const action = (command: string, icon: string, tooltip: string): Action => ({
  command,
  tooltip,
  iconPath: new vscode.ThemeIcon(icon),
});

export function registerSearch({ command, sessions }: Extension): void {
  command('soul.search', async (query) => {
    const soul = await sessions.current();
    const pick = vscode.window.createQuickPick<Item>();
    // The editor would put the rows that spell out the query first. This switch is missing from its typings.
    Object.assign(pick, { sortByLabel: false });
    pick.title = 'Soul: Search';
    pick.placeholder = 'Some words, an identifier or a question';
    pick.value = typeof query === 'string' ? query : '';
    let typing = new AbortController();
    const update = (): void => {
      typing.abort();
      typing = new AbortController();
      void show(pick, soul, typing.signal);
    };
    update();
    pick.onDidChangeValue(update);

    const chosen = await new Promise<[string, string] | undefined>((resolve) => {
      const choose = (what: string, item: Item | undefined): unknown =>
        item?.memoryId && resolve([what, item.memoryId]);
      pick.onDidAccept(() => choose('soul.show', pick.selectedItems[0]));
      pick.onDidTriggerItemButton(({ button, item }) => choose((button as Action).command, item));
      pick.onDidHide(() => resolve(undefined));
      pick.show();
    });
    typing.abort();
    pick.dispose();
    if (chosen) await vscode.commands.executeCommand(chosen[0], refTo(soul, chosen[1]));
  });
}

/** The matches by words come at once, and give way to the full ranking unless more is typed first. */
async function show(pick: vscode.QuickPick<Item>, soul: Soul, signal: AbortSignal): Promise<void> {
  const query = pick.value;
  const input = { query, limit: LIMIT };
  const options = { isBeingTyped: !/\s$/.test(query), signal };
  try {
    pick.busy = false;
    if (query.trim() === '') {
      const newest = listMemories(soul, { limit: LIMIT });
      pick.items = newest.length > 0 ? newest.map(itemOf) : [note('No memories yet')];
      return;
    }
    const first = recallByWords(soul, input, options);
    pick.items = itemsOf(first, 'Searching…');
    await setTimeout(PAUSE_MS, undefined, { signal });
    pick.busy = true;
    const full = await recall(soul, input, options);
    signal.throwIfAborted();
    pick.busy = false;
    // A list that the user has begun to move through stays as it is.
    const isUntouched = pick.activeItems.every(({ memoryId }) => memoryId === first.memories[0]?.id);
    const idsOf = ({ memories }: RecallResult): string => memories.map(({ id }) => id).join();
    if (isUntouched && (idsOf(full) !== idsOf(first) || full.memories.length === 0))
      pick.items = itemsOf(full, 'No memories match');
  } catch (error) {
    if (signal.aborted) return;
    pick.busy = false;
    pick.items = [{ ...note('The memories cannot be searched'), detail: forQuickPick(complaint(error)) }];
  }
}

function itemsOf({ memories, omitted }: RecallResult, whenEmpty: string): Item[] {
  if (memories.length === 0) return [note(whenEmpty)];
  const more = omitted > 0 ? [note(`${count(omitted, 'weaker match', 'weaker matches')} not shown`)] : [];
  return [...memories.map(itemOf), ...more];
}

function note(label: string): Item {
  return { label: forQuickPick(label), alwaysShow: true };
}

function itemOf(memory: Memory): Item {
  const { id, type, content, domain, anchor, conflictsWith } = memory;
  const text = oneLine(content, 4 * LABEL_LENGTH);
  const space = text.length > LABEL_LENGTH ? text.lastIndexOf(' ', LABEL_LENGTH) : -1;
  const [head, rest] = space > 0 ? [`${text.slice(0, space)} …`, `…${text.slice(space)}`] : [text, ''];
  const marks = [
    domain !== DEFAULT_DOMAIN && oneLine(domain),
    conflictsWith.length > 0 && 'flagged',
    anchor?.state === 'stale' && 'stale',
  ];
  return {
    memoryId: id,
    label: forQuickPick(head),
    detail: forQuickPick(dotted(rest, TYPES[type].label, summaryOf(memory), ...marks)),
    iconPath: new vscode.ThemeIcon(TYPES[type].icon),
    alwaysShow: true,
    buttons: [
      ...(anchor ? [action('soul.goToSource', 'go-to-file', 'Go to Source')] : []),
      action('soul.copy', 'copy', 'Copy Text'),
      action('soul.edit', 'edit', 'Edit'),
    ],
  };
}
