import * as vscode from 'vscode';
import { recentChanges } from '../../app/history/history';
import type { Soul } from '../../app/session';
import { isUndoable, type Change } from '../../core/change';
import { oneLine } from '../escape';
import type { Extension } from '../extension';
import { tooltip } from '../memory/appearance';
import { refTo } from '../memory/ref';
import type { Row } from '../views/row';
import { Tree } from '../views/tree';
import { age, dotted, localTime, who } from '../wording';
import { headingOf } from './appearance';

export function registerChangesView({ own, sessions }: Extension): void {
  const tree: Tree = new Tree('soul.changes', sessions, (soul) =>
    tree.page('changes', (limit) => recentChanges(soul, { limit }).map((change) => rowOf(soul, change))),
  );
  own(tree);
}

function rowOf(soul: Soul, change: Change): Row & { changeId: string } {
  const { id, at, memoryId, content, undoneBy } = change;
  const { label, icon, reason } = headingOf(change);
  const subject = oneLine(content ?? reason ?? '');
  const ref = memoryId ? refTo(soul, memoryId) : undefined;
  return {
    id,
    ...ref,
    folder: soul.options.folder,
    changeId: id,
    label: subject ? `${label}: ${subject}` : label,
    description: dotted(undoneBy && 'undone', who(change), age(at)),
    iconPath: new vscode.ThemeIcon(icon, undoneBy ? new vscode.ThemeColor('disabledForeground') : undefined),
    contextValue: dotted(isUndoable(change) && 'undoable', ref && 'single'),
    command: ref && { title: 'Show Change', command: 'soul.showChange', arguments: [ref, id] },
    accessibilityInformation: { label: dotted(label, subject, undoneBy && 'undone', who(change), localTime(at)) },
    details: () =>
      tooltip(content, reason, dotted(label, who(change), localTime(at), undoneBy && 'undone', `change ${id}`)),
  };
}
