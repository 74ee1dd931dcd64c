import { isAbsolute } from 'node:path';
import { digestOf } from '../../core/capture/digest';
import { LIMITS } from '../../core/inputs';
import { pathInProject } from '../../repository/project-files';
import type { Soul } from '../session';

/** A file's path in the project, which is the same in every worktree and clone; or else its whole path or URI. */
export function documentIdOfFile(soul: Soul, file: string): string {
  const root = soul.project()?.root;
  const path = (root && isAbsolute(file) && pathInProject(root, file)) || file;
  if (path.length <= LIMITS.name) return path;
  const digest = digestOf(path);
  return `${digest}…${path.slice(digest.length + 1 - LIMITS.name)}`;
}
