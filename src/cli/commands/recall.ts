import { DOMAIN_OPTION, FOR_OPTION, LIMIT_OPTION, TYPE_OPTION, type CommandSpec } from '../command';
import { counted, memoryLine } from '../show';

export const recall: CommandSpec = {
  name: 'recall',
  group: 'Find',
  summary: 'Find the memories that best match some words or a question',
  operand: { name: 'query', kind: 'query' },
  options: [
    { ...LIMIT_OPTION, help: 'at most this many (10)' },
    TYPE_OPTION,
    DOMAIN_OPTION,
    FOR_OPTION,
    { flags: '--min-importance <1-10>', help: 'only those that matter at least this much', kind: 'number' },
  ],
  examples: ['soul recall "which port does the API use?"', 'soul recall retry --type procedural --json'],
  async run({ soul, operand: query, options, out }) {
    const app = await import('../../app/recall/recall');
    const result = await app.recall(soul, { ...options, query, files: options.for });
    out.result(result, ({ memories }) => memories.map(memoryLine));
    if (result.memories.length === 0) out.note('No memories match.');
    if (result.omitted > 0)
      out.note(`${counted(result.omitted, 'weaker match', 'weaker matches')} left out: see --limit.`);
  },
};
