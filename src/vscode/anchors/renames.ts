import * as vscode from 'vscode';
import { followRename } from '../../app/anchors/marks';
import { messageOf } from '../../core/errors';
import type { Extension } from '../extension';
import { pathOf } from './place';

/** A rename made in the editor is known for certain. One made elsewhere is left to git. */
export function registerRenames({ log, own, sessions }: Extension): void {
  async function follow({ files }: vscode.FileRenameEvent): Promise<void> {
    for (const { oldUri, newUri } of files) {
      const soul = await sessions.of(oldUri);
      const [from, to] = [pathOf(soul, oldUri), pathOf(soul, newUri)];
      if (from !== null && to !== null) followRename(soul, from, to);
    }
    sessions.check();
  }
  const warn = (error: unknown): void => log.warn(`A rename could not be noted: ${messageOf(error)}`);
  own(vscode.workspace.onDidRenameFiles((event) => follow(event).catch(warn)));
}
