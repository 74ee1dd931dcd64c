import type { CommandSpec } from '../command';
import { oneLine } from '../show';

export const confirm: CommandSpec = {
  name: 'confirm',
  group: 'Change',
  summary: 'Say that stale memories are still true',
  operand: { name: 'id', kind: 'ids' },
  options: [{ flags: '--at <file:lines>', help: 'anchor it to these lines' }],
  examples: ['soul confirm 3fa9 91c2', 'soul confirm 3fa9 --at src/retry.ts:3-9'],
  async run({ soul, ids, options: { at }, out, terminal }) {
    const app = await import('../../app/check/confirm');
    const result = app.confirm(soul, { ids, at }, { cwd: terminal.cwd() });
    out.result({ ok: true, ...result }, ({ memories, changeId }) =>
      memories.map(({ id, content, anchor }) => {
        const place = anchor ? `, at ${oneLine(anchor.path, 300)}:${anchor.startLine}` : '';
        return `${changeId ? 'Confirmed' : 'Not stale:'} ${id} "${oneLine(content)}"${place}`;
      }),
    );
  },
};
