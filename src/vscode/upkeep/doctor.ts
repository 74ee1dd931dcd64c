import * as vscode from 'vscode';
import { meaningReport } from '../../app/meaning/state';
import type { DoctorReport } from '../../app/upkeep/doctor';
import type { Extension } from '../extension';
import { confirm, notify, warn } from '../notify';
import { whileBusy } from '../progress';
import { count, sentences } from '../wording';

export function registerDoctor({ command, log, sessions }: Extension): void {
  command('soul.doctor', async () => {
    const soul = await sessions.current();
    const found = await whileBusy('Checking memories', soul, { name: 'doctor' });
    const meaning = await meaningReport(soul);
    if (found.ok) {
      const byWords = meaning.fault !== null && `It compares by words alone: ${meaning.fault}`;
      return notify(sentences('No problems found.', holdings(found), byWords), {
        Details: () => showDetails({ ...found, meaning }),
      });
    }

    const promise = 'A repair keeps a copy of each damaged file, and recovers what the backups and logs hold.';
    const question = `Soul found ${count(found.problems.length, 'problem')}. Repair now?`;
    if (!(await confirm(question, [...found.problems, promise].join('\n\n'), 'Repair'))) return;
    const report = await whileBusy('Repairing memories', soul, { name: 'repair' });
    const { lost, setAside } = report.repair;
    log.info(`Repair: ${setAside.length} files set aside, ${report.problems.length} problems left`);
    sessions.refresh();
    const buttons = { Details: () => showDetails(report) };
    if (!report.ok) return warn(`A repair cannot mend this: ${report.problems.join(' ')}`, buttons);
    (lost.length > 0 ? warn : notify)(['Repaired.', holdings(report), ...lost].join(' '), buttons);
  });
}

function holdings({ stores }: DoctorReport): string {
  const each = stores.map(({ scope, memories }) => count(memories ?? 0, `${scope} memory`, `${scope} memories`));
  return `Soul holds ${each.join(' and ')}.`;
}

/** Where everything is, as `soul doctor --json` gives it. */
async function showDetails(report: object): Promise<void> {
  const content = JSON.stringify(report, null, 2);
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: 'json', content }));
}
