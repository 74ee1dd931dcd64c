import * as vscode from 'vscode';
import type { ImportReport, Outcome } from '../../app/transfer/import';
import { oneLine } from '../escape';
import type { Extension } from '../extension';
import { registerPages } from '../pages';
import { count, tally } from '../wording';

const SCHEME = 'soul-import';

const SECTIONS: [title: string, holds: (outcome: Outcome) => boolean][] = [
  ['Flagged against another memory', ({ flagged }) => flagged === true],
  ['Retired', ({ action }) => action === 'retired'],
  ['Updated', ({ action }) => action === 'merged'],
  ['New', ({ action }) => action === 'created'],
  ['Already known', ({ action }) => action === 'skipped'],
];

/** What an import did, leaving out what did not happen. */
export function summaryOf(report: ImportReport): string {
  const { created, merged, retired, skipped, flagged, general, redacted, problems } = report;
  const parts = tally({ new: created, updated: merged, retired, 'already known': skipped, flagged, general });
  if (redacted > 0) parts.push(`${count(redacted, 'secret')} redacted`);
  if (problems.length > 0) parts.push(count(problems.length, 'problem'));
  return parts.join(', ') || 'nothing to do';
}

/** Gives a function that shows a report row by row, as a document to read and search. */
export function registerReports({ own }: Extension): (title: string, report: ImportReport) => Promise<void> {
  const texts = new Map<string, string>();
  const pages = registerPages(SCHEME, ({ path }) => texts.get(path) ?? 'This report is no longer at hand.');
  own(
    pages,
    vscode.workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === SCHEME && texts.delete(uri.path)),
  );

  return async (title, report) => {
    // The ending keeps the editor from taking the report for a file of the imported kind.
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/${title}.txt` });
    texts.set(uri.path, textOf(title, report));
    pages.refresh();
    await vscode.window.showTextDocument(uri);
  };
}

export function isReport(uri: vscode.Uri): boolean {
  return uri.scheme === SCHEME;
}

function textOf(title: string, report: ImportReport): string {
  const row = (line: number, text: string): string => `${`${line}`.padStart(6)}  ${oneLine(text, 500)}`;
  const section = (heading: string, rows: string[]): string[] =>
    rows.length > 0 ? [`${heading}\n${rows.join('\n')}`] : [];
  const blocks = [
    `${title} (${report.format}): ${summaryOf(report)}.\nThe numbers are lines of the file.`,
    ...section(
      'Problems',
      report.problems.map(({ line, message }) => row(line, message)),
    ),
    ...SECTIONS.flatMap(([heading, holds]) =>
      section(
        heading,
        report.outcomes.filter(holds).map(({ line, content }) => row(line, content)),
      ),
    ),
  ];
  return `${blocks.join('\n\n')}\n`;
}
