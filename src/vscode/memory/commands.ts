// What can be done to the memories that are selected, or named in the argument.
import * as vscode from 'vscode';
import { getMemory } from '../../app/catalog/present';
import { forget } from '../../app/edit/forget';
import { KEPT_BY_GIT, quotedWarning, type PurgeResult } from '../../app/edit/purge';
import { editSelection, moveSelection, restoreSelection, type SelectionResult } from '../../app/edit/selection';
import type { Soul } from '../../app/session';
import type { Memory } from '../../core/memory';
import { tellOfChange } from '../changes/tell';
import { undoButton } from '../changes/undo';
import type { Extension } from '../extension';
import { showRule } from '../follow';
import { confirm, notify, run, warn } from '../notify';
import { whileBusy } from '../progress';
import { count, quoted, sentences } from '../wording';
import { memoryUri } from './address';
import { askDomain, askImportance, askPaths, askScope, askType, knownDomains } from './fields';
import { idsOf, refTo, soulOf } from './ref';

type Selected = [Memory, ...Memory[]];

const idsIn = (memories: Memory[]): string[] => memories.map(({ id }) => id);

const named = ([first, ...rest]: Selected): string =>
  rest.length > 0 ? count(rest.length + 1, 'memory', 'memories') : quoted(first.content);

export function registerMemoryCommands({ command, log, sessions }: Extension): void {
  function onMemories(id: string, act: (soul: Soul, memories: Selected) => unknown): void {
    command(id, async (argument, selection) => {
      const soul = await soulOf(sessions, argument);
      const memories = idsOf(argument, selection).map((id) => getMemory(soul, { id })) as Selected;
      log.info(`${id}: ${idsIn(memories).join(' ')}`);
      return act(soul, memories);
    });
  }

  function onField<Field extends 'type' | 'scope' | 'importance' | 'domain' | 'paths'>(
    id: string,
    field: Field,
    ask: (current: Memory[Field], soul: Soul) => Promise<Memory[Field] | undefined>,
    set = (soul: Soul, ids: string[], value: Memory[Field]): SelectionResult =>
      editSelection(soul, ids, { [field]: value }),
  ): void {
    onMemories(id, async (soul, memories) => {
      const value = await ask(memories[0][field], soul);
      if (value === undefined) return;
      const written = set(soul, idsIn(memories), value);
      tellOfChange(
        soul,
        `Set the ${field} of ${named(memories)} to ${[value].flat().join(', ') || 'everywhere'}.`,
        written,
      );
    });
  }

  onField('soul.changeType', 'type', askType);
  onField('soul.changeScope', 'scope', askScope, moveSelection);
  onField('soul.changeImportance', 'importance', askImportance);
  onField('soul.changePaths', 'paths', askPaths);
  onField('soul.changeDomain', 'domain', (current, soul) => askDomain(current, knownDomains(soul)));

  onMemories('soul.edit', async (soul, [{ id, source }]) => {
    if (source) return showRule(soul, source);
    await vscode.window.showTextDocument(memoryUri(refTo(soul, id)), { preview: false });
  });
  onMemories('soul.copy', (_, all) => vscode.env.clipboard.writeText(all.map(({ content }) => content).join('\n')));
  onMemories('soul.copyId', (_, all) => vscode.env.clipboard.writeText(idsIn(all).join('\n')));

  onMemories('soul.delete', (soul, memories) => {
    const { changeId } = forget(soul, { ids: idsIn(memories) });
    notify(`Deleted ${named(memories)}.`, { Undo: undoButton(soul, changeId) });
  });

  onMemories('soul.restore', (soul, memories) => {
    const written = restoreSelection(soul, idsIn(memories));
    const done = written.changeId ? `Restored ${named(memories)}.` : `Active already: ${named(memories)}.`;
    tellOfChange(soul, done, written, { Show: run('soul.show', refTo(soul, written.activeIds[0]!)) });
  });

  onMemories('soul.purge', async (soul, memories) => {
    const detail =
      'The text, its edits and what was merged into it are erased from the database and from the backups. ' +
      'This cannot be undone.' +
      (memories.some(({ shared }) => shared) ? ` ${KEPT_BY_GIT}` : '');
    if (!(await confirm(`Purge ${named(memories)}?`, detail, 'Purge'))) return;
    tellOfPurge(soul, await whileBusy('Purging', soul, { name: 'purge', input: idsIn(memories) }));
  });
}

function tellOfPurge(soul: Soul, results: PurgeResult[]): void {
  const files = results.flatMap(({ deletedFiles }) => deletedFiles);
  const purged = new Set(results.flatMap(({ ids }) => ids));
  const left = [...new Set(results.flatMap(({ quotedBy }) => quotedBy))].filter((id) => !purged.has(id));
  const said = sentences(
    `Purged ${count(results.length, 'memory', 'memories')}.`,
    results.some(({ wasShared }) => wasShared) && KEPT_BY_GIT,
    files.length > 0 && `Damaged files that held the text were deleted: ${files.join(', ')}.`,
    left.length > 0 && quotedWarning(left),
  );
  if (left[0]) warn(said, { Show: run('soul.show', refTo(soul, left[0])) });
  else notify(said);
}
