import type { CommandSpec } from '../command';
import { counted } from '../show';

export const indexCommand: CommandSpec = {
  name: 'index',
  group: 'Set up',
  summary: 'Finish making the vectors by which memories are found by meaning',
  examples: ['soul index'],
  async run({ soul, out }) {
    const { indexMemories } = await import('../../app/meaning/indexing');
    const result = await indexMemories(soul, { onProgress: out.progress('Indexing') });
    out.result(result, ({ indexed, total }) => [
      `Indexed ${counted(indexed, 'text')}. All ${total} can be found by meaning.`,
    ]);
  },
};
