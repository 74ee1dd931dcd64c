import type { CommandSpec } from '../command';
import { changeSummary } from '../show';

export const undo: CommandSpec = {
  name: 'undo',
  group: 'Change',
  summary: 'Take back the latest change made here from the command line',
  options: [{ flags: '--change <id>', help: 'take back that change instead, whoever made it' }],
  examples: ['soul undo', 'soul undo --change 91c2'],
  async run({ soul, options, out }) {
    const app = await import('../../app/history/undo');
    const result = app.undo(soul, options);
    out.result(result, ({ undone }) => [`Undid ${undone.id}: ${changeSummary(undone)}`]);
    out.note(`To redo it: soul undo --change ${result.changeId}`);
  },
};
