import type { CommandSpec } from '../command';
import { contradictionLine, oneLine } from '../show';

export const restore: CommandSpec = {
  name: 'restore',
  group: 'Change',
  summary: 'Make a deleted or superseded memory active again',
  operand: { name: 'id', kind: 'word' },
  examples: ['soul list --all', 'soul restore 3fa9'],
  async run({ soul, operand: id, out }) {
    const app = await import('../../app/edit/restore');
    const { memory, changeId, contradictions } = app.restore(soul, { id });
    out.result(memory, () => [
      `${changeId ? 'Restored' : 'Already active as'} ${memory.id} "${oneLine(memory.content)}"`,
      ...contradictions.map(contradictionLine),
    ]);
  },
};
