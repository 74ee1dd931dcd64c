import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PRIVATE_RULE_FILES, ruleFileKind } from '../../formats/rules/kind';
import { walkProject } from '../../repository/walk';
import { importedPaths } from '../../store/followed/stored';
import type { Soul } from '../session';

/** Where a team that shares by export keeps the file. */
const TEAM_EXPORT = '.soul/memories.jsonl';

export interface OfferedFile {
  path: string;
  kind: 'export' | 'rules';
  isImported: boolean;
}

/** The project's files that could be imported, the ones that have not been first. */
export function offeredFiles(soul: Soul): OfferedFile[] {
  const root = soul.project()?.root;
  if (root === undefined) return [];
  const imported = new Set(soul.read('project', importedPaths));
  const rules = walkProject(root, PRIVATE_RULE_FILES)
    .files.filter(ruleFileKind)
    .map((path): OfferedFile => ({ path, kind: 'rules', isImported: imported.has(path) }))
    .sort((one, other) => Number(one.isImported) - Number(other.isImported));
  const path = teamExportOf(soul);
  return path === null ? rules : [{ path, kind: 'export', isImported: false }, ...rules];
}

/** Its path in the project, if the project has one. */
export function teamExportOf(soul: Soul): string | null {
  const root = soul.project()?.root;
  return root !== undefined && existsSync(join(root, TEAM_EXPORT)) ? TEAM_EXPORT : null;
}
