import { join } from 'node:path';
import * as vscode from 'vscode';
import type { Soul } from '../../app/session';
import { offeredFiles } from '../../app/transfer/offered-files';
import { forQuickPick } from '../escape';
import { choose, type Choice } from '../pick';
import { pathOnDisk } from './on-disk';

type Ask = () => Promise<string | undefined>;

/** One of the project's rule files, its export, or whatever the user browses to. */
export async function chooseFile(soul: Soul, title: string): Promise<string | undefined> {
  const root = soul.project()?.root;
  const browse = (canSelectFolders: boolean) => async (): Promise<string | undefined> => {
    const defaultUri = root === undefined ? undefined : vscode.Uri.file(root);
    const options = { title, defaultUri, canSelectFolders, canSelectFiles: !canSelectFolders, openLabel: 'Choose' };
    const [uri] = (await vscode.window.showOpenDialog(options)) ?? [];
    return uri && pathOnDisk(uri);
  };
  const found = offeredFiles(soul).map(({ path, kind, isImported }): Choice<Ask> => ({
    label: `$(${kind === 'export' ? 'json' : 'markdown'}) ${forQuickPick(path)}`,
    description: isImported ? 'imported' : undefined,
    value: () => Promise.resolve(join(root ?? '', path)),
  }));
  const others: Choice<Ask>[] = [
    {
      label: '$(file) Choose a file…',
      description: 'Markdown, a Soul export, .soul, mem0, MCP memory server',
      value: browse(false),
    },
    { label: '$(folder) Choose a soul-protocol folder…', value: browse(true) },
  ];
  const placeholder = found.length > 0 ? 'Files in this project' : 'What to import';
  return (await choose(title, [...found, ...others], { placeholder }))?.();
}
