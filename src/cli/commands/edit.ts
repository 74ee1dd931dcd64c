import { withRedacted } from '../../core/memory';
import { textOf } from '../arguments';
import { FIELD_OPTIONS, type CommandSpec } from '../command';
import { contradictionLine, memoryLine, redactionLines } from '../show';

export const edit: CommandSpec = {
  name: 'edit',
  group: 'Change',
  summary: 'Change a memory in place, keeping its id and its earlier text',
  operand: { name: 'id', kind: 'word' },
  options: [{ flags: '--content <text>', help: 'the new text' }, ...FIELD_OPTIONS],
  examples: ['soul edit 3fa9 --content "The API listens on port 4200"', 'soul edit 3fa9 --scope general'],
  async run({ soul, operand: id, options, out, terminal }) {
    const app = await import('../../app/edit/edit');
    const content = await textOf(options.content, terminal);
    const { memory, changeId, redacted, contradictions } = app.edit(soul, { ...options, id, content });
    out.result(withRedacted({ memory, redacted }), () => [
      memoryLine(memory),
      ...contradictions.map(contradictionLine),
      ...redactionLines(redacted),
    ]);
    if (!changeId) out.note('It was like that already.');
  },
};
