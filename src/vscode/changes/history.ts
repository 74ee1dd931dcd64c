import * as vscode from 'vscode';
import { edit } from '../../app/edit/edit';
import { historyOf, replacedIn } from '../../app/history/history';
import type { Soul } from '../../app/session';
import type { HistoryEntry } from '../../core/change';
import { forQuickPick, oneLine } from '../escape';
import type { Extension } from '../extension';
import { addressOf, memoryUri } from '../memory/address';
import { idsOf, memoryOf, refTo } from '../memory/ref';
import { choose } from '../pick';
import { dotted, localTime, quoted, who } from '../wording';
import { alterationsOf, stepOf } from './appearance';
import { tellOfChange } from './tell';

export function registerHistory({ command, sessions }: Extension): void {
  command('soul.history', async (argument) => {
    const ref = argument instanceof vscode.Uri ? addressOf(argument) : argument;
    const { soul, memory } = await memoryOf(sessions, ref);
    const steps = historyOf(soul, { id: memory.id }).reverse();
    const choices = steps.map((step) => {
      const { label, icon, reason } = stepOf(step);
      const revert = memory.status === 'active' && step.content !== memory.content;
      return {
        value: step,
        label: `$(${icon}) ${label}`,
        description: forQuickPick(dotted(who(step), localTime(step.at), step.undoneBy && 'undone', reason)),
        detail: forQuickPick(dotted(...alterationsOf(step)) || oneLine(step.content)),
        buttons: revert ? [{ iconPath: new vscode.ThemeIcon('discard'), tooltip: 'Use This Text' }] : [],
        pressed: () => useText(soul, memory.id, step.content),
      };
    });
    const placeholder = 'Choose a step to see what it changed';
    const step = await choose(`Soul: History of ${memory.id}`, choices, { placeholder });
    if (step) await showStep(soul, memory.id, step);
  });

  command('soul.showChange', async (ref, changeId) => {
    const { soul, memory } = await memoryOf(sessions, ref);
    const step = historyOf(soul, { id: memory.id }).find((each) => each.id === changeId);
    await showStep(soul, memory.id, step);
  });

  command('soul.compare', async (ref, olderId) => {
    const { soul, memory } = await memoryOf(sessions, ref);
    await compare(soul, idsOf(olderId)[0], memory.id);
  });
}

function useText(soul: Soul, id: string, content: string): void {
  tellOfChange(soul, `The memory reads ${quoted(content)} again.`, edit(soul, { id, content }));
}

function compare(soul: Soul, olderId: string, newerId: string): Thenable<unknown> {
  const [older, newer] = [olderId, newerId].map((id) => memoryUri({ ...refTo(soul, id), readonly: true }));
  return vscode.commands.executeCommand('vscode.diff', older, newer, `Old ↔ New: Memory ${newerId}`);
}

/** The texts before and after a step, where there are two; otherwise the memory. */
function showStep(soul: Soul, id: string, step: HistoryEntry | undefined): Thenable<unknown> {
  const ref = refTo(soul, id);
  if (step?.before && 'content' in step.before) {
    const [before, after] = [{ before: step.id }, { after: step.id }].map((side) => memoryUri({ ...ref, ...side }));
    return vscode.commands.executeCommand('vscode.diff', before, after, `Before ↔ After: Memory ${id}`);
  }
  if (typeof step?.after?.supersededBy === 'string') return compare(soul, id, step.after.supersededBy);
  const [replaced] = step ? replacedIn(soul, { id, change: step.id }) : [];
  return replaced ? compare(soul, replaced, id) : vscode.commands.executeCommand('vscode.open', memoryUri(ref));
}
