import type { ReviewItem } from '../../app/review/review';
import type { CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { changeSummary, memoryLine, oneLine, problemLine } from '../show';
import { conflictLines } from './conflicts';

export const review: CommandSpec = {
  name: 'review',
  group: 'Change',
  summary: "List what waits for you: conflicts, agents' changes and stale memories",
  options: [{ flags: '--keep <change>', help: "say that an agent's change is right; may be repeated", kind: 'list' }],
  examples: ['soul review', 'soul review --keep 91c2', 'soul undo --change 91c2'],
  async run({ soul, options: { keep: changes }, out }) {
    if (changes) {
      const { keepAgentChanges } = await import('../../app/review/agent-changes');
      const result = keepAgentChanges(soul, { changes });
      return out.result(result, ({ kept }) => kept.map((change) => `Kept ${change.id}: ${changeSummary(change)}`));
    }
    const items = (await import('../../app/review/review')).reviewItems(soul);
    out.result(items, () => items.flatMap(itemLines));
    if (items.length === 0) out.note('Nothing waits for review.');
    for (const kind of new Set(items.map((item) => item.kind))) out.note(HINTS[kind]);
  },
};

const HINTS: Record<ReviewItem['kind'], string> = {
  conflict: 'For a conflict: soul conflicts --resolve <id> --keep new|old|both',
  agent: "For an agent's change: soul review --keep <id>, or soul undo --change <id>",
  stale: 'For a stale memory: soul confirm <id> if it is still true, soul edit <id>, or soul forget <id>',
  unreadable: 'For a file that cannot be read: mend it, and Soul reads it again by itself',
};

function itemLines(item: ReviewItem): Line[] {
  if (item.kind === 'conflict') return conflictLines(item);
  if (item.kind === 'unreadable') return [problemLine(item)];
  if (item.kind === 'stale') return [memoryLine(item.memory)];
  const { id, client, scope, displaced, content } = item.change;
  const where = scope === 'general' ? ', for every project' : '';
  return [
    [styled('bold', id), `  ${oneLine(client ?? 'an agent')} ${changeSummary(item.change)}${where}`],
    ...(displaced && displaced !== content ? [styled('dim', `  in place of "${oneLine(displaced)}"`)] : []),
  ];
}
