import type { ClientResult, FileResult } from '../../app/agents/setup/setup';
import { runningCommand } from '../arguments';
import type { CommandSpec } from '../command';
import { styled, type Line } from '../output';

const PARTS = { server: 'the MCP server', hooks: 'the hooks' };

export const setup: CommandSpec = {
  name: 'setup',
  group: 'Set up',
  summary: "Give the project's agents Soul's tools and hooks",
  options: [
    {
      flags: '--client <name>',
      help: 'claude, codex, gemini, cursor or vscode; may be repeated. By default, those that the project shows signs of',
      kind: 'list',
    },
    { flags: '--dry-run', help: 'say what would be written, and write nothing' },
    { flags: '--remove', help: "take Soul's part out of the clients' files" },
  ],
  examples: ['soul setup', 'soul setup --client codex --dry-run', 'soul setup --remove'],
  async run({ soul, options, out, terminal }) {
    const app = await import('../../app/agents/setup/setup');
    const result = await app.setup(soul, options, { running: runningCommand(terminal) });
    const shown = options.remove
      ? result.clients.filter(({ files }) => files.some(({ action }) => action !== 'unchanged'))
      : result.clients;
    out.result(result, ({ launcher }) => [
      ...shown.flatMap(clientLines),
      ...(shown.length === 0 ? ["Soul is in none of the clients' files."] : []),
      ...(options.remove ? [] : [`The project's rule files ${options.dryRun ? 'would be' : 'are'} followed.`]),
      ...(launcher ? [`The clients start Soul through ${launcher}.`] : []),
    ]);
    for (const { problem } of result.clients.flatMap(({ files }) => files)) if (problem) out.error(problem);
    if (options.dryRun) out.note('Dry run: nothing was written.');
    return result.ok ? 0 : 1;
  },
};

function clientLines({ name, files, command, todo }: ClientResult): Line[] {
  return [
    styled('bold', name),
    ...files.map(fileLine),
    ...(command ? [styled('dim', `  ${'runs'.padEnd(11)}${command}`)] : []),
    ...todo.map((step): Line => ['  ', styled('yellow', 'to do'.padEnd(11)), step]),
    '',
  ];
}

function fileLine({ path, parts, action }: FileResult): Line {
  const style = action === 'skipped' ? 'red' : action === 'unchanged' ? 'dim' : 'green';
  const held = parts.map((part) => PARTS[part]).join(' and ');
  return ['  ', styled(style, action.padEnd(11)), path, styled('dim', `  ${held}`)];
}
