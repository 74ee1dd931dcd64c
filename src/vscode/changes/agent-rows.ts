import * as vscode from 'vscode';
import * as z from 'zod';
import { agentChanges, keepAgentChanges, type AgentChange } from '../../app/review/agent-changes';
import { Soul } from '../../app/session';
import { oneLine } from '../escape';
import type { Extension } from '../extension';
import { tooltip } from '../memory/appearance';
import { refTo, soulOf } from '../memory/ref';
import { notify } from '../notify';
import { lostRow, type Row } from '../views/row';
import { dotted, localTime, who } from '../wording';
import { headingOf } from './appearance';
import { undoButton } from './undo';

const changeRef = z.object({ changeId: z.string() });

/** Adds to Review what agents did to the user's own memories, or wrote for every project. */
export function registerAgentChanges({ command, review, sessions }: Extension): void {
  review.add((soul) => agentChanges(soul).map((change) => rowOf(soul, change)));

  command('soul.keepChange', async (row) => {
    const changeId = changeRef.safeParse(row).data?.changeId;
    if (!changeId) throw lostRow();
    const soul = await soulOf(sessions, row);
    const kept = keepAgentChanges(soul, { changes: [changeId] });
    notify("Kept the agent's change.", { Undo: undoButton(soul, kept.changeId) });
  });
}

function rowOf(soul: Soul, change: AgentChange): Row & { changeId: string } {
  const { id, at, memoryId, content, displaced, scope } = change;
  const { label, reason } = headingOf(change);
  const subject = oneLine(content ?? displaced ?? reason ?? '');
  const ref = memoryId ? refTo(soul, memoryId) : undefined;
  const whose = dotted(who(change), scope === 'general' && 'for every project');
  return {
    id: `agent/${id}`,
    folder: soul.options.folder,
    changeId: id,
    label: `${label}: ${subject}`,
    description: whose,
    iconPath: new vscode.ThemeIcon('robot', new vscode.ThemeColor('notificationsInfoIcon.foreground')),
    contextValue: 'agentChange',
    command: ref && { title: 'Show Change', command: 'soul.showChange', arguments: [ref, id] },
    accessibilityInformation: { label: dotted(label, subject, whose) },
    details: () =>
      tooltip(
        content,
        displaced !== content && displaced && `In place of:\n${displaced}`,
        dotted(label, whose, localTime(at)),
      ),
  };
}
