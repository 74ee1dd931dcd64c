import type { Change } from '../../core/change';
import { LIMIT_OPTION, WHO_AND_WHEN_OPTIONS, type CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { changeSummary, oneLine } from '../show';

export const log: CommandSpec = {
  name: 'log',
  group: 'Find',
  summary: 'List the changes, with their time, author and branch, newest first',
  options: [...WHO_AND_WHEN_OPTIONS, { ...LIMIT_OPTION, help: 'at most this many (50, or all with --since)' }],
  examples: ['soul log', 'soul log --origin agent --since 7d'],
  async run({ soul, options, out }) {
    const { recentChanges } = await import('../../app/history/history');
    const changes = recentChanges(soul, options);
    out.result(changes, () => changes.map(changeLine));
    if (changes.length === 0) out.note(Object.keys(options).length > 0 ? 'No changes match.' : 'No changes yet.');
  },
};

function changeLine(change: Change): Line {
  const { id, at, origin, client, branch, undoneBy } = change;
  const author = `${origin}${client ? ` (${oneLine(client, 40)})` : ''}${branch ? ` on ${oneLine(branch, 60)}` : ''}`;
  return [
    styled('dim', `${id}  ${localTime(at)}  `),
    styled(origin === 'agent' ? 'yellow' : 'blue', author),
    `  ${changeSummary(change)}`,
    styled('dim', undoneBy ? '  (undone)' : ''),
  ];
}

function localTime(at: string): string {
  const time = new Date(at);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}
