import * as vscode from 'vscode';
import type { Mark } from '../../app/anchors/marks';
import type { Soul } from '../../app/session';
import { commandLink } from '../escape';
import { tooltip } from '../memory/appearance';
import { refTo } from '../memory/ref';

const LINKS = { 'soul.show': 'Show in Soul', 'soul.edit': 'Edit', 'soul.delete': 'Delete' };

export function hoverOf(soul: Soul, marks: Mark[]): vscode.Hover {
  return new vscode.Hover(
    marks.map(({ id, content }) => {
      const links = Object.entries(LINKS).map(([command, label]) => commandLink(label, command, refTo(soul, id)));
      const markdown = new vscode.MarkdownString(`**Soul:** ${tooltip(content).value}\n\n${links.join(' · ')}`);
      markdown.isTrusted = { enabledCommands: Object.keys(LINKS) };
      return markdown;
    }),
  );
}
