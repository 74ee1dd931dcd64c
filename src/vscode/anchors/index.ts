import type { Extension } from '../extension';
import { registerThenAndNow, type Diffs } from './diff';
import { registerMarks, type FileChecked } from './marks';
import { registerRenames } from './renames';
import { registerGoToSource } from './source';

export function registerAnchors(extension: Extension, onFileChecked: FileChecked): Diffs {
  registerMarks(extension, onFileChecked);
  registerGoToSource(extension);
  registerRenames(extension);
  return registerThenAndNow(extension);
}
