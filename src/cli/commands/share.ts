import type { Sensitive } from '../../app/share/share';
import { usage } from '../arguments';
import type { Call, CommandSpec } from '../command';
import { styled } from '../output';
import { oneLine } from '../show';

export const share: CommandSpec = {
  name: 'share',
  group: 'Move in and out',
  summary: 'Move memories into .soul/shared/, for the team to get through git',
  operand: { name: 'id...', kind: 'ids' },
  options: [{ flags: '-y, --yes', help: 'share a general, social or private memory without asking' }],
  examples: ['soul share 3fa9 7be0'],
  async run(call) {
    const { soul, ids, options, out } = call;
    const app = await import('../../app/share/share');
    const sensitive = options.yes ? [] : app.sensitiveAmong(soul, { ids });
    if (sensitive.length > 0 && !(await isConfirmed(call, sensitive))) {
      out.error('Nothing was shared.');
      return 1;
    }
    const { isIgnored, ...result } = app.share(soul, { ids, yes: true });
    out.result(result, ({ memories }) =>
      memories.map(({ id, content, source }) => [
        `Shared ${id} "${oneLine(content)}"`,
        styled('dim', `  ${oneLine(source?.path ?? '', 300)}`),
      ]),
    );
    if (isIgnored) out.warn('git ignores .soul/shared/, so the team gets nothing until .gitignore lets it in.');
    else if (result.changeId) out.note('The team has it once you commit and push .soul/shared/.');
    return 0;
  },
};

export const unshare: CommandSpec = {
  name: 'unshare',
  group: 'Move in and out',
  summary: 'Move shared memories back into your own store',
  operand: { name: 'id...', kind: 'ids' },
  examples: ['soul unshare 3fa9'],
  async run({ soul, ids, out }) {
    const result = (await import('../../app/share/share')).unshare(soul, { ids });
    out.result(result, ({ memories }) => memories.map(({ id, content }) => `Private ${id} "${oneLine(content)}"`));
    if (result.changeId) out.note("The team loses it once you commit the removal. git's history keeps its text.");
  },
};

async function isConfirmed({ out, terminal }: Call, sensitive: Sensitive[]): Promise<boolean> {
  const [{ id, reason }] = sensitive as [Sensitive];
  if (!terminal.stdin.isTTY) throw usage(`${id} ${reason}, so away from a terminal sharing it needs --yes.`);
  for (const each of sensitive) out.warn(`${each.id} "${oneLine(each.content)}" ${each.reason}.`);
  const { answersYes } = await import('../ask');
  return answersYes(terminal, 'Share with everyone who can read the repository?');
}
