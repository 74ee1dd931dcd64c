import * as vscode from 'vscode';
import { listMemories } from '../../app/recall/list';
import { recall } from '../../app/recall/recall';
import type { Soul } from '../../app/session';
import { DEFAULT_DOMAIN, type Memory } from '../../core/memory';
import { forQuickPick, oneLine } from '../escape';
import type { Extension } from '../extension';
import { summaryOf, TYPES } from '../memory/appearance';
import { refTo } from '../memory/ref';
import { complaint, count, dotted } from '../wording';

const LIMIT = 50;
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
    const update = (): void => void (pick.items = itemsFor(soul, pick.value));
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
    pick.dispose();
    if (chosen) await vscode.commands.executeCommand(chosen[0], refTo(soul, chosen[1]));
  });
}

function itemsFor(soul: Soul, query: string): Item[] {
  const note = (label: string): Item => ({ label: forQuickPick(label), alwaysShow: true });
  try {
    if (query.trim() === '') {
      const newest = listMemories(soul, { limit: LIMIT });
      return newest.length > 0 ? newest.map(itemOf) : [note('No memories yet')];
    }
    const { memories, omitted } = recall(soul, { query, limit: LIMIT }, { isBeingTyped: !/\s$/.test(query) });
    if (memories.length === 0) return [note('No memories match')];
    const more = omitted > 0 ? [note(`${count(omitted, 'weaker match', 'weaker matches')} not shown`)] : [];
    return [...memories.map(itemOf), ...more];
  } catch (error) {
    return [{ ...note('The memories cannot be searched'), detail: forQuickPick(complaint(error)) }];
  }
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
