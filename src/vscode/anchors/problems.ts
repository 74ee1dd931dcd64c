import * as vscode from 'vscode';
import type { Mark } from '../../app/anchors/marks';
import type { Extension } from '../extension';
import { refTo } from '../memory/ref';
import { urisInTabs } from '../tabs';
import { quoted } from '../wording';
import { rangeOf } from './place';

const SOURCE = 'Soul';
const FIXES = {
  'soul.compareAnchor': 'Compare Then and Now',
  'soul.stillTrue': 'Memory Is Still True',
  'soul.editStale': 'Edit Memory',
  'soul.deleteStale': 'Delete Memory',
};

export interface Problems {
  show: (document: vscode.TextDocument, stale: Mark[]) => void;
  has: (document: vscode.TextDocument) => boolean;
}

/** An information entry for each stale memory of an open file, with its actions as quick fixes. */
export function registerProblems({ own, sessions }: Extension): Problems {
  const collection = vscode.languages.createDiagnosticCollection('soul');
  const checked = new Set<string>();

  async function provideCodeActions(
    document: vscode.TextDocument,
    _range: vscode.Range,
    { diagnostics }: vscode.CodeActionContext,
  ): Promise<vscode.CodeAction[]> {
    const ours = diagnostics.filter(
      ({ source, severity }) => source === SOURCE && severity === vscode.DiagnosticSeverity.Information,
    );
    if (ours.length === 0) return [];
    const soul = await sessions.of(document.uri);
    return ours.flatMap((diagnostic) =>
      Object.entries(FIXES).map(([command, title]) => {
        const id = diagnostic.code as string;
        const action = new vscode.CodeAction(
          `Soul: ${title}${ours.length > 1 ? ` (${id})` : ''}`,
          vscode.CodeActionKind.QuickFix,
        );
        return Object.assign(action, {
          diagnostics: [diagnostic],
          command: { title, command, arguments: [refTo(soul, id)] },
        });
      }),
    );
  }

  /** The editor keeps a document for minutes after its tab has closed, so the tabs say what is open. */
  function dropClosed(): void {
    const open = urisInTabs();
    for (const uri of checked) {
      if (open.has(uri)) continue;
      checked.delete(uri);
      collection.delete(vscode.Uri.parse(uri));
    }
  }

  const kinds = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
  own(
    collection,
    vscode.languages.registerCodeActionsProvider({ scheme: 'file' }, { provideCodeActions }, kinds),
    vscode.window.tabGroups.onDidChangeTabs(dropClosed),
  );
  return {
    has: ({ uri }) => checked.has(uri.toString()),
    show(document, stale) {
      if (!urisInTabs().has(document.uri.toString())) return;
      checked.add(document.uri.toString());
      collection.set(
        document.uri,
        stale.map((mark) => diagnosticOf(document, mark)),
      );
    },
  };
}

function diagnosticOf(document: vscode.TextDocument, { id, content, anchor }: Mark): vscode.Diagnostic {
  const message = `The lines of this memory have changed: ${quoted(content, 200)}`;
  const range = rangeOf(document, { ...anchor, endLine: anchor.startLine });
  return Object.assign(new vscode.Diagnostic(range, message, vscode.DiagnosticSeverity.Information), {
    source: SOURCE,
    code: id,
  });
}
