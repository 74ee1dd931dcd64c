import { basename, isAbsolute } from 'node:path';
import { digestOf } from '../../core/capture/digest';
import { LIMITS } from '../../core/inputs';
import { ruleFileKind } from '../../formats/rules/kind';
import { pathInProject } from '../../repository/project-files';
import { checkoutOf } from '../check/checkout';
import type { Soul } from '../session';

/** A file's path in the project, which is the same in every worktree and clone; or else its whole path or URI. */
export function documentIdOfFile(soul: Soul, file: string): string {
  const root = soul.project()?.root;
  const path = (root && isAbsolute(file) && pathInProject(root, file)) || file;
  if (path.length <= LIMITS.name) return path;
  const digest = digestOf(path);
  return `${digest}…${path.slice(digest.length + 1 - LIMITS.name)}`;
}

/** One person's own: a file of the project that git ignores, or that agents keep out of it, as CLAUDE.local.md. */
export function isPrivateFile(soul: Soul, file: string): boolean {
  const checkout = checkoutOf(soul);
  const path = checkout && pathInProject(checkout.root, file);
  return ruleFileKind(path ?? basename(file))?.private || Boolean(path && checkout.mayBeIgnored([path]).has(path));
}
