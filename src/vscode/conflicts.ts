import * as vscode from 'vscode';
import * as z from 'zod';
import { listConflicts, resolveConflict, type Conflict } from '../app/review/conflicts';
import type { Soul } from '../app/session';
import { SoulError } from '../core/errors';
import { undoButton } from './changes/undo';
import { oneLine } from './escape';
import type { Extension } from './extension';
import { showRule } from './follow';
import { addressOf, memoryUri } from './memory/address';
import { tooltip } from './memory/appearance';
import { memoryOf, refTo, soulOf } from './memory/ref';
import { notify } from './notify';
import { closeTabs, givenOrActive } from './tabs';
import type { Row } from './views/row';
import { localTime, quoted, sentences } from './wording';

const conflictRef = z.object({ conflictId: z.string() });

const COMMANDS = { new: 'soul.keepNew', old: 'soul.keepOld', both: 'soul.keepBoth' };

export function registerConflicts({ command, log, review, sessions }: Extension): void {
  review.add((soul) => listConflicts(soul).map((conflict) => rowOf(soul, conflict)));

  command('soul.reviewConflict', async (ref) => {
    const { soul, memory } = await memoryOf(sessions, ref);
    const conflict = listConflicts(soul).find((each) => [each.new.id, each.old.id].includes(memory.id));
    if (!conflict) return notify('That conflict has been resolved.');
    await vscode.commands.executeCommand('vscode.diff', ...diffOf(soul, conflict));
  });

  command('soul.updateShared', async (row) => {
    const { conflictId } = conflictRef.parse(row);
    const conflict = listConflicts(await soulOf(sessions, row)).find(({ id }) => id === conflictId);
    if (!conflict) return notify('That conflict has been resolved.');
    await vscode.commands.executeCommand(conflict.old.shared ? COMMANDS.new : COMMANDS.old, row);
  });

  for (const [keep, commandId] of Object.entries(COMMANDS)) {
    command(commandId, async (...args) => {
      const argument = givenOrActive(args);
      const ref = argument instanceof vscode.Uri ? addressOf(argument) : argument;
      const id = conflictRef.safeParse(ref).data?.conflictId;
      if (!id) throw new SoulError('invalid-input', 'Open a conflict from the Review view first.');
      const soul = await soulOf(sessions, ref);
      const conflict = listConflicts(soul).find((each) => each.id === id);
      const dropped = keep === 'both' ? undefined : conflict?.[keep === 'new' ? 'old' : 'new'];
      const rule = !dropped?.shared && dropped?.source;
      if (rule) {
        await closeTabs((uri) => addressOf(uri)?.conflictId === id);
        await showRule(soul, rule);
        return notify(
          'The other one is this rule. Soul never edits a rule file: change the line, and the conflict is gone.',
        );
      }
      const resolution = resolveConflict(soul, { id, keep });
      log.info(`Resolved conflict ${id}: kept ${keep}`);
      const kept = resolution.keep === 'both' ? 'both' : quoted(resolution[resolution.keep].content);
      const isInFiles = dropped ? dropped.shared : resolution.old.shared && resolution.new.shared;
      notify(sentences(`Kept ${kept}.`, isInFiles && 'That changed .soul/shared: commit it for the team.'), {
        Undo: undoButton(soul, resolution.changeId),
      });
      await closeTabs((uri) => addressOf(uri)?.conflictId === id);
    });
  }
}

/** The arguments of `vscode.diff`. */
function diffOf(soul: Soul, conflict: Conflict): [vscode.Uri, vscode.Uri, string] {
  const side = (id: string): vscode.Uri => memoryUri({ ...refTo(soul, id), conflictId: conflict.id });
  return [side(conflict.old.id), side(conflict.new.id), `Old ↔ New: ${oneLine(conflict.reason, 50)}`];
}

function rowOf(soul: Soul, conflict: Conflict): Row & { conflictId: string } {
  const { id, old, new: latest, reason } = conflict;
  return {
    id,
    folder: soul.options.folder,
    conflictId: id,
    label: oneLine(latest.content),
    description: oneLine(reason),
    iconPath: new vscode.ThemeIcon('warning', new vscode.ThemeColor('list.warningForeground')),
    contextValue:
      [old, latest].some(({ shared }) => shared) && [old, latest].some(({ source }) => !source)
        ? 'conflict withShared'
        : 'conflict',
    command: { title: 'Compare', command: 'vscode.diff', arguments: diffOf(soul, conflict) },
    accessibilityInformation: { label: `${oneLine(latest.content)} may contradict ${oneLine(old.content)}` },
    details: () =>
      tooltip(
        `New, ${localTime(latest.createdAt)}:\n${latest.content}`,
        `Old, ${localTime(old.createdAt)}:\n${old.content}`,
        reason,
      ),
  };
}
