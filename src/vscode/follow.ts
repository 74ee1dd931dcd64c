import { join } from 'node:path';
import * as vscode from 'vscode';
import { followedStamp, setFollowing, unreadableFiles } from '../app/follow/follow';
import { Soul } from '../app/session';
import { oneLine } from './escape';
import type { Extension } from './extension';
import { onFilesChanged } from './file-events';
import { tooltip } from './memory/appearance';
import { notify, run, warn } from './notify';
import { count, sentences } from './wording';

/** Opens a file of the project at a line. */
export function openAt(soul: Soul, { path, line }: { path: string; line: number }): vscode.Command {
  const file = vscode.Uri.file(join(soul.project()?.root ?? '', path));
  return {
    title: 'Open',
    command: 'vscode.open',
    arguments: [file, { selection: new vscode.Range(line - 1, 0, line - 1, 0) }],
  };
}

export async function showRule(soul: Soul, source: { path: string; line: number }): Promise<void> {
  const { command, arguments: args = [] } = openAt(soul, source);
  await vscode.commands.executeCommand(command, ...(args as unknown[]));
}

export function registerFollowing({ command, log, own, review, sessions }: Extension): void {
  command('soul.follow', async () => {
    const { files, problems } = setFollowing(await sessions.current(), true);
    const rules = files.reduce((sum, file) => sum + file.rules, 0);
    const found = `Following ${count(rules, 'rule')} in ${count(files.length, 'file')}. Edits to the files show by themselves.`;
    const said = sentences(
      files.length > 0 ? found : 'Following. Rules will show once the project has a rule file, such as AGENTS.md.',
      problems.length > 0 && `${count(problems.length, 'problem')} with them: see Review.`,
    );
    (problems.length > 0 ? warn : notify)(said, { 'Stop Following': run('soul.unfollow') });
  });

  command('soul.unfollow', async () => {
    setFollowing(await sessions.current(), false);
    notify('Rule files are no longer followed here. What is stored stays.');
  });

  review.add((soul) =>
    unreadableFiles(soul).map((problem, i) => ({
      id: `unreadable/${i}`,
      label: oneLine(`${problem.path}:${problem.line}`),
      description: oneLine(problem.message),
      iconPath: new vscode.ThemeIcon('error', new vscode.ThemeColor('list.errorForeground')),
      command: openAt(soul, problem),
      details: () => tooltip(problem.message),
    })),
  );

  const stamps = new WeakMap<Soul, string>();
  async function look(): Promise<void> {
    const soul = await sessions.current();
    const stamp = followedStamp(soul);
    if (stamp !== (stamps.get(soul) ?? '')) sessions.refresh();
    stamps.set(soul, stamp);
  }
  const lookSafely = (): void => void look().catch(() => log.warn('The rule files could not be looked at.'));
  own(
    onFilesChanged(lookSafely),
    // A watcher can miss what happened while the window was in the background.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && lookSafely()),
  );
}
