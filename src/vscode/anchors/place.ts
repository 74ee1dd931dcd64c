import * as vscode from 'vscode';
import { pathOfFile } from '../../app/catalog/files';
import type { Soul } from '../../app/session';
import type { Place } from '../../core/memory';

/** A file's path as an anchor keeps it. Null for one that is not in the project. */
export function pathOf(soul: Soul, uri: vscode.Uri): string | null {
  return uri.scheme === 'file' ? pathOfFile(soul, uri.fsPath) : null;
}

/** The text of those lines, without the indent of the first. Lines past the end give the last line. */
export function rangeOf(document: vscode.TextDocument, { startLine, endLine }: Place): vscode.Range {
  const [first, last] = [startLine, endLine].map((line) => document.lineAt(Math.min(line, document.lineCount) - 1));
  return new vscode.Range(
    first!.lineNumber,
    first!.firstNonWhitespaceCharacterIndex,
    last!.lineNumber,
    last!.text.length,
  );
}
