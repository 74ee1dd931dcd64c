import * as vscode from 'vscode';
import type { Found } from '../../app/check/findings';
import { oneLine } from '../escape';
import type { Extension } from '../extension';
import { urisInTabs } from '../tabs';
import type { OnChecked } from './checker';

/** A warning on each name in an open rule file that has gone, with its new name as a quick fix. */
export function registerSquiggles({ own }: Extension): OnChecked {
  const collection = vscode.languages.createDiagnosticCollection('soul-check');
  const shown = new Map<string, { found: Found; diagnostic: vscode.Diagnostic }[]>();

  function provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    // The text may have been edited since the check.
    const here = (shown.get(document.uri.toString()) ?? []).filter(
      ({ found, diagnostic }) =>
        diagnostic.range.intersection(range) && document.getText(diagnostic.range) === found.name,
    );
    return here.map(({ found: { replacement }, diagnostic }) => {
      const edit = new vscode.WorkspaceEdit();
      const action = (title: string): vscode.CodeAction =>
        Object.assign(new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix), {
          edit,
          diagnostics: [diagnostic],
        });
      if (replacement === null) {
        edit.delete(document.uri, document.lineAt(diagnostic.range.start).rangeIncludingLineBreak);
        return action('Soul: Delete This Line');
      }
      edit.replace(document.uri, diagnostic.range, replacement);
      return Object.assign(action(`Soul: Change to ${oneLine(replacement, 200)}`), { isPreferred: true });
    });
  }

  function dropClosed(): void {
    const open = urisInTabs();
    for (const uri of [...shown.keys()].filter((each) => !open.has(each))) {
      shown.delete(uri);
      collection.delete(vscode.Uri.parse(uri));
    }
  }

  const kinds = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
  own(
    collection,
    vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, { provideCodeActions }, kinds),
    vscode.window.tabGroups.onDidChangeTabs(dropClosed),
  );
  return (document, findings) => {
    const entries = findings.map((found) => ({ found, diagnostic: diagnosticOf(document, found) }));
    shown.set(document.uri.toString(), entries);
    collection.set(
      document.uri,
      entries.map(({ diagnostic }) => diagnostic),
    );
    dropClosed();
  };
}

function diagnosticOf(document: vscode.TextDocument, { kind, name, source, offset, reason }: Found): vscode.Diagnostic {
  const { lineNumber, range: whole } = document.lineAt(Math.min(source?.line ?? 1, document.lineCount) - 1);
  const range = offset === null ? whole : new vscode.Range(lineNumber, offset, lineNumber, offset + name.length);
  return Object.assign(new vscode.Diagnostic(range, reason, vscode.DiagnosticSeverity.Warning), {
    source: 'Soul',
    code: kind,
  });
}
