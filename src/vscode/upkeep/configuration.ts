import * as vscode from 'vscode';
import { configFileWithSchema } from '../../app/upkeep/config-schema';
import type { Extension } from '../extension';

export function registerConfiguration({ command, sessions }: Extension): void {
  command('soul.openConfiguration', async () => {
    const file = configFileWithSchema(await sessions.current());
    await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
  });
}
