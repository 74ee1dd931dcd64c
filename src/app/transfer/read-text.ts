import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { messageOf, SoulError } from '../../core/errors';
import { decodeText, NOT_TEXT } from '../../formats/decode';
import { errorCode } from '../../store/files';

const UNREADABLE: Record<string, string> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder, not a file',
  EACCES: 'cannot be read: permission is denied',
};

export function readTextFile(file: string, maxBytes: number): Promise<string> {
  return readText(createReadStream(file), file, maxBytes);
}

/** The text of a stream. Reading stops as soon as there is too much. */
export async function readText(stream: Readable, name: string, maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      if ((size += chunk.length) > maxBytes) break;
    }
  } catch (error) {
    const cause = UNREADABLE[errorCode(error) ?? ''] ?? `cannot be read: ${messageOf(error)}`;
    throw new SoulError('invalid-input', `${name} ${cause}.`, { cause: error });
  }
  if (size > maxBytes) {
    throw new SoulError('invalid-input', `${name} is too long: the limit is ${Math.round(maxBytes / 2 ** 20)} MB.`);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (text === null) throw new SoulError('invalid-input', `${name} ${NOT_TEXT}.`);
  return text;
}
