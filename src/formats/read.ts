import type { ImportFormat } from '../core/transfer';
import { decodeText, NOT_TEXT } from './decode';
import { detectFormat } from './detect';
import { readJsonl } from './jsonl';
import { readMarkdown } from './markdown/read';
import { readMem0 } from './mem0';
import { unreadable, type FileFact, type FileMemory, type Rows, type WholeMemory } from './reading';
import { readServerMemory } from './server-memory';
import { filesOfFolder, filesOfZip, isZip } from './soul/files';
import { readSoul } from './soul/read';

/** A file's rows, by how they are taken in. A reader may still refuse the file while its rows are being drawn. */
export type Reading =
  | { format: 'jsonl'; rows: Rows<FileMemory> }
  | { format: 'soul'; rows: Rows<FileMemory<WholeMemory>> }
  | { format: 'markdown'; rows: Rows<FileFact>; text: string }
  | { format: 'server-memory' | 'mem0'; rows: Rows<FileFact> };

export interface ReadOptions {
  name: string;
  format?: ImportFormat | undefined;
  now: string;
}

export function readBytes(bytes: Uint8Array, { name, format: chosen, now }: ReadOptions): Reading {
  if (bytes.length === 0) throw unreadable('It is empty.');
  if (chosen === 'soul' || (chosen === undefined && isZip(bytes))) {
    return { format: 'soul', rows: readSoul(filesOfZip(bytes), now) };
  }

  const text = decodeText(bytes);
  if (text === null || text.startsWith('%PDF-')) throw unreadable(`It ${NOT_TEXT}.`);
  if (text.trim() === '') throw unreadable('It is empty.');
  const format = chosen ?? detectFormat(text, name);
  switch (format) {
    case 'jsonl':
      return { format, rows: readJsonl(text) };
    case 'markdown':
      return { format, rows: readMarkdown(text), text };
    case 'server-memory':
      return { format, rows: readServerMemory(text) };
    case 'mem0':
      return { format, rows: readMem0(text, now) };
  }
}

export function readFolder(folder: string, { format = 'soul', now }: ReadOptions): Reading {
  if (format !== 'soul') throw unreadable(`It is a folder, and the format "${format}" is a file.`);
  return { format, rows: readSoul(filesOfFolder(folder), now) };
}
