import path from 'node:path';
import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { flag, oneOf, parseInput } from '../../core/inputs';
import { memoryType } from '../../core/memory';
import { EXPORT_FORMATS, type ExportFormat } from '../../core/transfer';
import { decodeText } from '../../formats/decode';
import { isJsonlExport, readJsonl, writeJsonl } from '../../formats/jsonl';
import { isMarkdownExport, writeMarkdown } from '../../formats/markdown/exported';
import { isProblem, isTombstone, type Tombstone, type WholeMemory } from '../../formats/reading';
import { ruleFileKind } from '../../formats/rules/kind';
import { writeSoul } from '../../formats/soul/write';
import { updateTimes } from '../../store/tables/imports';
import type { Soul } from '../session';
import { exportedMemories, tombstoneOf } from './exported-memories';
import { readUserFile, writeUserFile } from './user-file';

const exportInput = z.object({
  format: oneOf(EXPORT_FORMATS).optional(),
  type: memoryType.optional(),
  /** General and private memories, and deleted text, too. */
  all: flag.optional(),
});

const BY_ENDING: Record<string, ExportFormat> = { '.md': 'markdown', '.markdown': 'markdown', '.soul': 'soul' };

export interface Export {
  format: ExportFormat;
  /** The memories in it that have their text. */
  count: number;
  /** The private memories, and the anchors in files that git ignores, that only `all` would add. */
  leftOut: number;
  bytes: Uint8Array;
}

export interface ExportResult extends Omit<Export, 'bytes'> {
  file: string;
  /** Memories that the file held before and this project lacks, or has in an older version: a teammate's work. */
  dropped: number;
}

type Exported = WholeMemory | Tombstone;

export function exportMemories(soul: Soul, input: unknown = {}): Export {
  const { format = 'jsonl', ...selection } = parseInput(exportInput, input);
  const { memories, leftOut } = exportedMemories(soul, selection);
  return { ...written(soul, format, memories), leftOut };
}

/** With no format given, the file's ending chooses it. */
export function exportToFile(soul: Soul, file: string, input: unknown = {}): ExportResult {
  const { format = BY_ENDING[path.extname(file).toLowerCase()] ?? 'jsonl', ...selection } = parseInput(
    exportInput,
    input,
  );
  const oldBytes = readUserFile(file) ?? Buffer.alloc(0);
  // A rule file in another encoding must not pass for an empty one.
  const old = decodeText(oldBytes) ?? oldBytes.toString();
  if (old.trim() !== '' && ruleFileKind(file.replaceAll('\\', '/')) && !isMarkdownExport(old)) {
    const name = path.basename(file);
    const command = soul.actor.origin === 'editor' ? 'Soul: Update Agent Instructions' : `soul export --into ${name}`;
    throw new SoulError('invalid-input', `An export would replace all of ${name}. To add to it, run "${command}".`);
  }

  const { tombstones, dropped } = leftOver(soul, format === 'jsonl' && isJsonlExport(old) ? old : '');
  const { memories: own, leftOut } = exportedMemories(soul, selection);
  const memories = [...own, ...tombstones];
  if (tombstones.length > 0) memories.sort((one, other) => Date.parse(one.createdAt) - Date.parse(other.createdAt));
  const { bytes, count } = written(soul, format, memories);
  writeUserFile(file, bytes);
  return { format, file, count, leftOut, dropped };
}

export function leftOutNote(leftOut: number): string {
  const memories = leftOut === 1 ? '1 private memory or anchor' : `${leftOut} private memories or anchors`;
  return `Left out ${memories}: about people, in somebody's own words, or from a file that git ignores.`;
}

export function droppedWarning(name: string, dropped: number): string {
  const memories = dropped === 1 ? 'a memory' : `${dropped} memories`;
  return `${name} held ${memories} that this project lacks, or has in an older version. To lose none, get the old file back from git, import it, and export again.`;
}

function written(soul: Soul, format: ExportFormat, memories: Exported[]): Omit<Export, 'leftOut'> {
  const whole = memories.filter((memory): memory is WholeMemory => !isTombstone(memory));
  switch (format) {
    case 'jsonl':
      return { format, count: whole.length, bytes: Buffer.from(writeJsonl(memories)) };
    case 'markdown': {
      const active = whole.filter(({ status }) => status === 'active');
      return { format, count: active.length, bytes: Buffer.from(writeMarkdown(active)) };
    }
    case 'soul': {
      const kept = whole.filter(({ status }) => status !== 'deleted');
      return { format, count: kept.length, bytes: writeSoul(soul.project()?.name ?? 'Soul', kept) };
    }
  }
}

/**
 * What the export that is being replaced has and the store has not. Its deletions are passed on, as are purges made
 * here, or a teammate who has not seen them yet would bring those memories back.
 */
function leftOver(soul: Soul, oldExport: string): { tombstones: Tombstone[]; dropped: number } {
  const old = new Map<string, Exported>();
  for (const row of readJsonl(`${oldExport}\n`)) {
    if (isProblem(row) || row.memory.updatedAt < (old.get(row.memory.id)?.updatedAt ?? '')) continue;
    old.set(row.memory.id, row.memory);
  }
  const known = new Map(
    soul.scopes.flatMap((scope) => [...soul.read(scope, (db) => updateTimes(db, [...old.keys()]))]),
  );

  const left = [...old.values()].filter(({ id }) => !known.get(id));
  const tombstones = left.flatMap((memory) => {
    if (memory.status === 'deleted') return tombstoneOf(memory);
    return known.has(memory.id) ? tombstoneOf({ ...memory, updatedAt: new Date().toISOString() }) : [];
  });
  const later = [...old.values()].filter(({ id, updatedAt }) => updatedAt > (known.get(id) ?? updatedAt));
  return { tombstones, dropped: left.length - tombstones.length + later.length };
}
