import type { TidyStep } from '../../app/review/tidy';
import { SCOPE_OPTION, type CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { counted, oneLine } from '../show';

export const tidy: CommandSpec = {
  name: 'tidy',
  group: 'Change',
  summary: 'Reconcile what is already stored, with a preview',
  options: [{ flags: '--apply', help: 'do it, as one change' }, SCOPE_OPTION],
  examples: ['soul tidy', 'soul tidy --apply'],
  isHeavy: () => true,
  async run({ soul, options: { apply, scope }, out }) {
    const { applyTidy, planTidy, summaryOf } = await import('../../app/review/tidy');
    const plan = await planTidy(soul, { scope }, { onProgress: out.progress('Examined') });
    const { steps, changeId } = apply
      ? await applyTidy(soul, plan, { onProgress: out.progress('Applied') })
      : { ...plan, changeId: null };
    out.result({ applied: apply === true, examined: plan.examined, steps, changeId }, () => steps.flatMap(stepLines));
    if (steps.length === 0) out.note(`Nothing to tidy among ${counted(plan.examined, 'memory', 'memories')}.`);
    else if (apply) out.note(`Tidied: ${summaryOf(steps)}. To take it back: soul undo`);
    else out.note(`Preview: ${summaryOf(steps)}. Nothing was changed; to do it, add --apply.`);
  },
};

function stepLines({ action, scope, kept, other, reason }: TidyStep): Line[] {
  return [
    [styled('bold', action), scope === 'general' ? ' (general)' : '', styled('dim', `  ${oneLine(reason, 300)}`)],
    `  keep ${kept.id} "${oneLine(kept.content)}"`,
    `  ${action === 'flag' ? 'keep' : 'drop'} ${other.id} "${oneLine(other.content)}"`,
  ];
}
