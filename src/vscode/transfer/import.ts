import { basename } from 'node:path';
import * as vscode from 'vscode';
import * as z from 'zod';
import type { Soul } from '../../app/session';
import { generalRowsIn, importFile } from '../../app/transfer/import';
import { undoButton } from '../changes/undo';
import type { Extension } from '../extension';
import { soulOf } from '../memory/ref';
import { notify, run, warn } from '../notify';
import { withProgress } from '../progress';
import { closeTabs } from '../tabs';
import { count, sentences } from '../wording';
import { chooseFile } from './choose-file';
import { pathOnDisk, requireSaved } from './on-disk';
import { isReport, registerReports, summaryOf } from './report';

const fileRef = z.object({ file: z.string() });

export function registerImport(extension: Extension): void {
  const { command, log, sessions } = extension;
  const showReport = registerReports(extension);

  /** The Explorer gives a file's address, a row or a button gives its path and project, and the palette nothing. */
  function onFile(id: string, title: string, act: (soul: Soul, file: string) => Promise<unknown>): void {
    command(id, async (argument) => {
      const isUri = argument instanceof vscode.Uri;
      const soul = await (isUri ? sessions.of(argument) : soulOf(sessions, argument));
      const file = isUri
        ? pathOnDisk(argument)
        : (fileRef.safeParse(argument).data?.file ?? (await chooseFile(soul, title)));
      if (file === undefined) return;
      requireSaved(file);
      await act(soul, file);
    });
  }

  async function bringIn(soul: Soul, file: string): Promise<void> {
    const name = basename(file);
    await closeTabs(isReport);
    const options = await scopeFor(soul, file);
    if (!options) return;
    const report = await withProgress(`Importing ${name}`, (work) =>
      importFile(soul, file, options, work).catch((error: unknown) => {
        if (work.signal.aborted)
          warn(`Stopped importing ${name}. Import it again to finish, or undo what came in under Recent Changes.`);
        throw error;
      }),
    );
    log.info(`Imported ${report.format}: ${summaryOf(report)}; change ${report.changeId}`);
    const said = sentences(
      `Imported ${name}: ${summaryOf(report)}.`,
      report.isRuleFile && 'This is a copy: follow the rule files to keep up with their edits.',
    );
    (report.problems.length > 0 ? warn : notify)(said, {
      Undo: undoButton(soul, report.changeId),
      Details: () => showReport(`Import of ${name}`, report),
      Review: report.flagged > 0 && run('soul.review.focus'),
      Follow: report.isRuleFile && run('soul.follow'),
    });
  }

  onFile('soul.import', 'Soul: Import', bringIn);
  onFile('soul.importFile', 'Soul: Import', bringIn);
  onFile('soul.previewImport', 'Soul: Preview Import', async (soul, file) => {
    const name = basename(file);
    const report = await withProgress(`Reading ${name}`, (work) => importFile(soul, file, { dryRun: true }, work));
    await showReport(`Preview of ${name}`, report);
    notify(`Importing ${name} would give: ${summaryOf(report)}. Nothing has changed yet.`, {
      Import: run('soul.import', { folder: soul.options.folder, file }),
    });
  });
}

/** Asks before a file puts memories into every project. Undefined when the user backs out. */
async function scopeFor(soul: Soul, file: string): Promise<{ scope?: 'project' } | undefined> {
  const general = await withProgress('Reading the file', (work) => generalRowsIn(soul, file, work));
  if (general === 0) return {};
  const [here, everywhere] = ['This Project Only', 'Every Project'];
  const question = `This file has ${count(general, 'general memory', 'general memories')}. Where should they hold?`;
  const answer = await vscode.window.showWarningMessage(question, { modal: true }, here, everywhere);
  if (answer === undefined) return undefined;
  return answer === here ? { scope: 'project' } : {};
}
