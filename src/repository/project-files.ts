import { readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { messageOf, SoulError } from '../core/errors';
import { decodeText, NOT_TEXT } from '../formats/decode';

export const MAX_SOURCE_BYTES = 16 * 1024 * 1024;

/** The file's path as an anchor keeps it, or null when it lies outside the project, by a link or otherwise. */
export function pathInProject(root: string, file: string): string | null {
  const relative = path.relative(realPath(root), realPath(file));
  const parts = relative.split(path.sep);
  return relative === '' || parts[0] === '..' || path.isAbsolute(relative) ? null : parts.join('/');
}

/** The text of a file of the project. The error says why there is none. */
export function readProjectFile(root: string, relativePath: string): string {
  const refuse = (reason: string): SoulError => new SoulError('invalid-input', `${relativePath} ${reason}.`);
  const file = path.resolve(root, relativePath);
  // The spelling is checked first: on Windows, merely resolving a network path would contact its host.
  if (path.isAbsolute(relativePath) || pathInProject(root, file) === null) throw refuse('is outside the project');

  let bytes: Buffer;
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw refuse('is not a file');
    if (stats.size > MAX_SOURCE_BYTES) throw refuse(`is over ${MAX_SOURCE_BYTES / 1024 / 1024} MB`);
    bytes = readFileSync(file);
  } catch (error) {
    if (error instanceof SoulError) throw error;
    throw refuse(isMissing(error) ? 'does not exist' : `cannot be read: ${messageOf(error)}`);
  }
  const text = decodeText(bytes);
  if (text === null) throw refuse(NOT_TEXT);
  return text;
}

/** As `readProjectFile`, for callers to whom a file that cannot be read is a file that is not there. */
export function tryProjectFile(root: string, relativePath: string): string | null {
  try {
    return readProjectFile(root, relativePath);
  } catch (error) {
    if (error instanceof SoulError) return null;
    throw error;
  }
}

/** Resolves the links of as much of the path as exists. */
function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(realPath(parent), path.basename(file));
  }
}

function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
}
