import * as vscode from 'vscode';
import { applyTidy, planTidy, summaryOf, type TidyStep } from '../../app/review/tidy';
import { undoButton } from '../changes/undo';
import { forQuickPick, oneLine } from '../escape';
import type { Extension } from '../extension';
import { notify, run } from '../notify';
import { withProgress } from '../progress';
import { count, dotted, quoted } from '../wording';

const ACTIONS: Record<TidyStep['action'], { label: string; link: string }> = {
  merge: { label: '$(git-merge) Merge', link: 'into' },
  supersede: { label: '$(arrow-right) Replace', link: 'with' },
  flag: { label: '$(warning) Flag', link: 'against' },
};

export function registerTidy({ command, log, sessions }: Extension): void {
  command('soul.tidy', async () => {
    const soul = await sessions.current();
    const plan = await withProgress('Comparing memories', (work) => planTidy(soul, {}, work));
    if (plan.steps.length === 0) {
      return notify('Nothing to tidy: no copies, and no contradictions.');
    }
    const chosen = await vscode.window.showQuickPick(plan.steps.map(itemOf), {
      title: 'Soul: Tidy Memories',
      placeHolder: 'OK applies the checked steps. You can undo it',
      canPickMany: true,
      matchOnDetail: true,
      ignoreFocusOut: true,
    });
    if (!chosen?.length) return;
    const { steps, changeId } = await withProgress('Tidying memories', (work) =>
      applyTidy(soul, { steps: chosen.map(({ step }) => step) }, work),
    );
    log.info(`Tidied in ${steps.length} steps: change ${changeId}`);
    const overtaken = chosen.length - steps.length;
    const rest = overtaken > 0 ? ` Left out, as their memories had changed: ${count(overtaken, 'step')}.` : '';
    notify(`Tidied: ${summaryOf(steps)}.${rest}`, {
      Undo: undoButton(soul, changeId),
      Review: steps.some(({ action }) => action === 'flag') && run('soul.review.focus'),
    });
  });
}

function itemOf(step: TidyStep): vscode.QuickPickItem & { step: TidyStep } {
  const { label, link } = ACTIONS[step.action];
  return {
    step,
    picked: true,
    label: `${label} ${forQuickPick(quoted(step.other.content))}`,
    detail: forQuickPick(dotted(`${link} ${quoted(step.kept.content)}`, oneLine(step.reason))),
  };
}
