// The three answers to a stale memory, and a way to put any memory on other lines.
import * as vscode from 'vscode';
import { confirmAnchor, moveAnchor, type Reanchoring } from '../../app/anchors/still-true';
import { getMemory } from '../../app/catalog/present';
import type { Soul } from '../../app/session';
import { SoulError } from '../../core/errors';
import { undoButton } from '../changes/undo';
import type { Extension } from '../extension';
import { addressOf } from '../memory/address';
import { placeOf } from '../memory/appearance';
import { idsOf, refTo, soulOf } from '../memory/ref';
import { notify, run, showError } from '../notify';
import { selectedFacts } from '../observe/selection';
import { closeTabs, givenOrActive } from '../tabs';
import { quoted } from '../wording';
import { refOfDiff } from './diff';

export function registerStaleActions({ command, log, own, sessions }: Extension): void {
  /** The text of each stale memory that is open for editing. Saving another text answers its review. */
  const editing = new Map<string, string>();

  function answer(commandId: string, act: (soul: Soul, id: string) => unknown): void {
    command(commandId, async (...args) => {
      const argument = givenOrActive(args);
      const ref = argument instanceof vscode.Uri ? refOfDiff(argument) : argument;
      const [id] = idsOf(ref);
      log.info(`${commandId}: ${id}`);
      await act(await soulOf(sessions, ref), id);
    });
  }

  async function settle(soul: Soul, id: string): Promise<void> {
    tellOfAnchor(soul, id, confirmAnchor(soul, id));
    await closeDiff(id);
  }

  answer('soul.stillTrue', settle);
  answer('soul.deleteStale', async (soul, id) => {
    await run('soul.delete', refTo(soul, id))();
    await closeDiff(id);
  });
  answer('soul.editStale', (soul, id) => {
    editing.set(id, getMemory(soul, { id }).content);
    return run('soul.edit', refTo(soul, id))();
  });

  async function settleEdited({ uri }: vscode.TextDocument): Promise<void> {
    const address = addressOf(uri);
    const before = editing.get(address?.memoryId ?? '');
    if (!address || before === undefined) return;
    const soul = await soulOf(sessions, address);
    const { id, content, anchor } = getMemory(soul, { id: address.memoryId });
    if (content === before) return;
    editing.delete(id);
    if (anchor?.state === 'stale') await settle(soul, id);
    sessions.check();
  }
  own(
    vscode.workspace.onDidSaveTextDocument((document) => settleEdited(document).catch(showError)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => editing.delete(addressOf(uri)?.memoryId ?? '')),
  );

  command('soul.anchorToSelection', async (argument) => {
    const [id] = idsOf(argument);
    const editor = vscode.window.activeTextEditor;
    if (!editor || editor.selection.isEmpty) {
      throw new SoulError('invalid-input', 'Select the lines that the memory is about, then choose this again.');
    }
    const { soul, facts, options } = await selectedFacts(sessions, editor);
    const [{ at }] = facts;
    if (at === undefined) throw new SoulError('invalid-input', "The selection is not in one of the project's files.");
    tellOfAnchor(soul, id, moveAnchor(soul, id, at, options));
    await closeDiff(id);
  });
}

function closeDiff(id: string): Promise<void> {
  return closeTabs((uri) => refOfDiff(uri)?.memoryId === id);
}

function tellOfAnchor(soul: Soul, id: string, { place, changeId }: Reanchoring): void {
  const text = quoted(getMemory(soul, { id }).content);
  notify(
    place ? `${text} is now anchored to ${placeOf(place)}.` : `Kept ${text} without an anchor: its lines are gone.`,
    {
      Undo: undoButton(soul, changeId),
      'Go to Source': place !== null && run('soul.goToSource', refTo(soul, id)),
    },
  );
}
