import type { CommandSpec } from '../command';
import { contradictionLine, oneLine } from '../show';

export const restore: CommandSpec = {
  name: 'restore',
  group: 'Change',
  summary: 'Make deleted or superseded memories active again',
  operand: { name: 'id...', kind: 'ids' },
  examples: ['soul list --all', 'soul restore 3fa9 81c0'],
  async run({ soul, ids, out }) {
    const { restoreSelection } = await import('../../app/edit/selection');
    const { getMemory } = await import('../../app/catalog/present');
    const { activeIds, changeId, contradictions } = restoreSelection(soul, ids);
    const memories = [...new Set(activeIds)].map((id) => getMemory(soul, { id }));
    out.result(ids.length > 1 ? memories : memories[0], () => [
      ...memories.map(
        ({ id, content }) => `${changeId ? 'Restored' : 'Already active as'} ${id} "${oneLine(content)}"`,
      ),
      ...contradictions.map(contradictionLine),
    ]);
  },
};
