import type { Conflict } from '../../app/review/conflicts';
import { usage } from '../arguments';
import type { CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { indented, oneLine } from '../show';

export const conflicts: CommandSpec = {
  name: 'conflicts',
  group: 'Change',
  summary: 'List the flagged pairs, or resolve one',
  options: [
    { flags: '--resolve <id>', help: 'the conflict, or one of its memories' },
    { flags: '--keep <new|old|both>', help: 'what stays active' },
  ],
  examples: ['soul conflicts', 'soul conflicts --resolve 7be0 --keep new'],
  async run({ soul, options: { resolve: id, keep }, out }) {
    const { listConflicts, resolveConflict } = await import('../../app/review/conflicts');
    if (id === undefined && keep !== undefined) throw usage('--keep needs --resolve <id>.');
    if (id !== undefined) {
      return out.result(resolveConflict(soul, { id, keep }), (result) => [
        `Resolved ${result.id}`,
        ...[result.old, result.new].map(
          ({ id, status, content }) => `  ${status.padEnd(10)} ${id} "${oneLine(content)}"`,
        ),
      ]);
    }
    const open = listConflicts(soul);
    out.result(open, () => open.flatMap(conflictLines));
    out.note(open[0] ? `To resolve one: soul conflicts --resolve ${open[0].id} --keep new|old|both` : 'No conflicts.');
  },
};

export function conflictLines(conflict: Conflict): Line[] {
  const sides = (['old', 'new'] as const).map((side): Line => {
    const { content, source } = conflict[side];
    const head = `  ${side} ${conflict[side].id}  `;
    return [
      styled('dim', head),
      indented(content, head.length),
      styled('dim', source ? `  (${oneLine(source.path, 300)}:${source.line})` : ''),
    ];
  });
  return [[styled('bold', conflict.id), `  ${oneLine(conflict.reason, 300)}`], ...sides];
}
