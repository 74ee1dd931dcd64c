import { basename, isAbsolute } from 'node:path';
import { digestOf } from '../../core/capture/digest';
import { LIMITS } from '../../core/inputs';
import { ruleFileKind } from '../../formats/rules/kind';
import { pathOfFile } from '../catalog/files';
import { checkoutOf } from '../check/checkout';
import type { Soul } from '../session';

/** A file's path in the project, which is the same in every worktree and clone; or else its whole path or URI. */
export function documentIdOfFile(soul: Soul, file: string): string {
  const path = (isAbsolute(file) && pathOfFile(soul, file)) || file;
  if (path.length <= LIMITS.name) return path;
  const digest = digestOf(path);
  return `${digest}…${path.slice(digest.length + 1 - LIMITS.name)}`;
}

/** One person's own: a file of the project that git ignores, or that agents keep out of it, as CLAUDE.local.md. */
export function isPrivateFile(soul: Soul, file: string): boolean {
  const path = pathOfFile(soul, file);
  return (
    ruleFileKind(path ?? basename(file))?.private || Boolean(path && checkoutOf(soul)?.mayBeIgnored([path]).has(path))
  );
}
