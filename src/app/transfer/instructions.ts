import { realpathSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { parseInput, wholeNumber } from '../../core/inputs';
import { memoryType } from '../../core/memory';
import { isPrivate } from '../../core/privacy';
import { decodeText } from '../../formats/decode';
import { isNamedAsNotes } from '../../formats/detect';
import { findBlock, withBlock } from '../../formats/markdown/managed-block';
import { passagesOf } from '../../store/tables/documents';
import type { Located } from '../catalog/catalog';
import { context } from '../recall/context';
import type { Soul } from '../session';
import { sourceFile } from './sources';
import { readUserFile, writeUserFile } from './user-file';

const instructionsInput = z.object({ type: memoryType.optional(), budget: wholeNumber(1).optional() });

const INTRO = 'Notes on this project, from Soul.';

export interface InstructionsResult {
  file: string;
  count: number;
  /** Memories that did not fit the budget. */
  omitted: number;
  changed: boolean;
}

/** Writes the project's context into an instructions file, between Soul's markers, for agents that call no tools. */
export function updateInstructions(soul: Soul, file: string, input: unknown = {}): InstructionsResult {
  const { type, budget } = parseInput(instructionsInput, input);
  if (!soul.project())
    throw new SoulError('invalid-input', 'Agent instructions need a project, and no folder is open.');
  if (!isNamedAsNotes(file)) {
    throw new SoulError('invalid-input', `${path.basename(file)} is not a Markdown file, so the block would break it.`);
  }
  const old = readUserFile(file);
  const isFromFile = old ? importedFrom(soul, realpathSync.native(file)) : () => false;
  // The file is usually committed, so what is personal, or about people, stays out.
  const include = (memory: Located): boolean =>
    memory.scope === 'project' &&
    !memory.isFollowed &&
    !isPrivate(memory.row) &&
    memory.row.type === (type ?? memory.row.type) &&
    !isFromFile(memory);
  const { markdown, omitted, memories } = context(soul, { budget }, { include, intro: INTRO, isRendered: true });

  let bytes: Uint8Array;
  try {
    bytes = withBlock(old ?? new Uint8Array(), markdown);
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    throw new SoulError(error.code, `Cannot update ${path.basename(file)}. ${error.message}`);
  }
  // With nothing to say, a block that is there is emptied, but none is added to the user's text.
  const isWanted = !old || memories.length > 0 || findBlock((decodeText(old) ?? '').split('\n'));
  const changed = Boolean(isWanted) && !old?.equals(bytes);
  if (changed) writeUserFile(file, bytes);
  return { file, count: memories.length, omitted, changed };
}

function importedFrom(soul: Soul, file: string): (memory: Located) => boolean {
  const source = sourceFile(soul, file, '', 'project');
  const ids = new Set(soul.read('project', (db) => passagesOf(db, source.documentId)).map(({ memory }) => memory));
  // One that came through a teammate's export has the anchor, and no passage.
  return ({ row: { id, anchor } }) => ids.has(id) || (anchor?.imported === true && anchor.path === source.path);
}
