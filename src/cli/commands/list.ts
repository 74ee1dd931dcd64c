import {
  DOMAIN_OPTION,
  LIMIT_OPTION,
  SCOPE_OPTION,
  TYPE_OPTION,
  WHO_AND_WHEN_OPTIONS,
  type CommandSpec,
} from '../command';
import { memoryLine } from '../show';

export const list: CommandSpec = {
  name: 'list',
  group: 'Find',
  summary: "List the project's memories and the general ones, newest first",
  options: [
    TYPE_OPTION,
    DOMAIN_OPTION,
    SCOPE_OPTION,
    ...WHO_AND_WHEN_OPTIONS,
    LIMIT_OPTION,
    { flags: '--all', help: 'superseded and deleted memories too' },
    { flags: '--stale', help: 'only those whose anchored lines have changed' },
  ],
  examples: ['soul list --type procedural', 'soul list --origin agent --since 7d', 'soul list --all --json'],
  async run({ soul, options, out }) {
    const { listMemories } = await import('../../app/recall/list');
    const memories = listMemories(soul, options);
    out.result(memories, () => memories.map(memoryLine));
    if (memories.length > 0) return;
    const exported =
      Object.keys(options).length === 0 && (await import('../../app/transfer/offered-files')).teamExportOf(soul);
    if (exported) return out.note(`No memories yet. The project has an export: soul import ${exported}`);
    out.note(
      Object.keys(options).length > 0 ? 'No memories match.' : 'No memories yet. Store one with: soul observe "…"',
    );
  },
};
