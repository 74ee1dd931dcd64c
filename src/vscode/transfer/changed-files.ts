// An imported rule file that has changed or gone is one row in Review, however many memories came from it.
import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import * as z from 'zod';
import { deleteDocument } from '../../app/capture/documents';
import type { Soul } from '../../app/session';
import { importedFiles, stopFollowing, type RuleFile } from '../../app/transfer/rule-files';
import { undoButton } from '../changes/undo';
import { oneLine } from '../escape';
import type { Extension } from '../extension';
import { onFilesChanged } from '../file-events';
import { tooltip } from '../memory/appearance';
import { soulOf } from '../memory/ref';
import { notify } from '../notify';
import type { Row } from '../views/row';
import { count } from '../wording';

const goneRef = z.object({ documentId: z.string(), path: z.string() });

export function registerChangedFiles({ command, own, review, sessions }: Extension): void {
  let names = new Set<string>();
  review.add((soul) => {
    const files = importedFiles(soul);
    // A folder that is deleted or moved is reported without its files.
    names = new Set(files.flatMap(({ path }) => path.split('/')));
    return files.filter(({ state }) => state !== 'imported').map((file) => rowOf(soul, file));
  });
  own(
    onFilesChanged(({ created, changed, deleted }) => {
      if ([...created, ...changed, ...deleted].some(({ fsPath }) => names.has(basename(fsPath)))) review.refresh();
    }),
  );

  command('soul.reviewGoneFile', async (argument) => {
    const { documentId, path } = goneRef.parse(argument);
    const soul = await soulOf(sessions, argument);
    notify(`${path} was imported, and is gone. What should become of the memories that only it supported?`, {
      'Keep Them': () =>
        notify(`Kept the memories of ${path}.`, { Undo: undoButton(soul, stopFollowing(soul, documentId)) }),
      'Retire Them': async () => {
        const { retired, changeId } = await deleteDocument(soul, { id: documentId });
        notify(`Retired ${count(retired.length, 'memory', 'memories')} of ${path}.`, {
          Undo: undoButton(soul, changeId),
        });
      },
    });
  });
}

function rowOf(soul: Soul, { path, documentId, state }: RuleFile): Row & { file: string } {
  const ref = { folder: soul.options.folder, file: join(soul.project()?.root ?? '', path), documentId, path };
  const isGone = state === 'gone';
  const description = isGone ? 'gone since its import' : 'changed since its import';
  return {
    ...ref,
    id: documentId,
    label: oneLine(path),
    description,
    iconPath: new vscode.ThemeIcon('markdown', new vscode.ThemeColor('notificationsInfoIcon.foreground')),
    contextValue: isGone ? 'goneFile' : 'changedFile',
    command: { title: 'Review', command: isGone ? 'soul.reviewGoneFile' : 'soul.previewImport', arguments: [ref] },
    accessibilityInformation: { label: `${oneLine(path)}, ${description}` },
    details: () =>
      tooltip(isGone ? 'Keep its memories, or retire them.' : 'Import it again, and its memories follow the edit.'),
  };
}
