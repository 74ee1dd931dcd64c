import path from 'node:path';
import { SoulError } from '../../core/errors';
import { PRIVATE_RULE_FILES, ruleFileKind } from '../../formats/rules/kind';
import { getRow } from '../../store/tables/rows';
import { followedDocuments } from '../../store/tables/imports';
import { tryProjectFile } from '../../repository/project-files';
import { walkProject } from '../../repository/walk';
import { change } from '../history/recorder';
import type { Soul } from '../session';
import { digestOfRules, IMPORT_PREFIX } from './sources';

export interface RuleFile {
  path: string;
  documentId: string;
  state: 'new' | 'imported' | 'changed' | 'gone';
}

/** The project's imported Markdown files, and whether each is still as it was when it was imported. */
export function importedFiles(soul: Soul): RuleFile[] {
  const root = soul.project()?.root;
  if (root === undefined) return [];
  return soul.read('project', followedDocuments).flatMap(({ id, digest }) => {
    const file = id.slice(IMPORT_PREFIX.length);
    return path.isAbsolute(file)
      ? []
      : { path: file, documentId: id, state: stateOf(tryProjectFile(root, file), digest) };
  });
}

function stateOf(text: string | null, digest: string | null): RuleFile['state'] {
  if (text === null) return 'gone';
  try {
    return digestOfRules(text) === digest ? 'imported' : 'changed';
  } catch (error) {
    // It could be read when it was imported. Importing it again says what is wrong with it now.
    if (error instanceof SoulError) return 'changed';
    throw error;
  }
}

/** The files to offer for an import: those imported before, and the other rule files of the project. */
export function ruleFiles(soul: Soul): RuleFile[] {
  const root = soul.project()?.root;
  if (root === undefined) return [];
  const imported = importedFiles(soul).filter(({ state }) => state !== 'gone');
  const others = walkProject(root, PRIVATE_RULE_FILES).files.filter(
    (file) => ruleFileKind(file) && !imported.some((each) => each.path === file),
  );
  const found = others.map((file): RuleFile => ({ path: file, documentId: IMPORT_PREFIX + file, state: 'new' }));
  const isDone = ({ state }: RuleFile): number => Number(state === 'imported');
  return [...imported, ...found].sort((one, other) => isDone(one) - isDone(other));
}

/** Keeps the memories of a file that has gone, and stops reporting it. Gives the id of the change. */
export function stopFollowing(soul: Soul, documentId: string): string | null {
  return change(
    soul,
    'project',
    { kind: 'resolved', reason: `kept the memories of ${documentId.slice(IMPORT_PREFIX.length)}` },
    (recorder) => {
      const document = getRow(recorder.db, 'documents', [documentId]);
      if (document) recorder.put('documents', { ...document, digest: null });
      return recorder.changeId;
    },
  );
}
