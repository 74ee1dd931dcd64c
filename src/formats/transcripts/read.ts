import { SoulError } from '../../core/errors';
import { isRecord, linesOf, tryJson } from '../json';
import { CLIENTS, type Row } from './clients';

export interface Transcript {
  client: string;
  session?: string;
  /** What the user sent, in order. It may still hold text that the client added in tags. */
  prompts: string[];
}

const JSON_LINE = /^\s*(?:[{}"\]]|\[\s*(?:[{"]|$))/;
const LINES_SAMPLED = 50;

/** Null for prose. JSON that no known client wrote is refused: read as prose, it would seem to have lost every fact. */
export function readTranscript(text: string): Transcript | null {
  if (!isJson(text)) return null;
  const rows = rowsOf(text);
  const client = CLIENTS.find(({ wrote }) => rows.some(wrote));
  if (!client) {
    const known = CLIENTS.map(({ name }) => name).sort();
    throw new SoulError(
      'invalid-input',
      `This is JSON, but not a transcript that Soul reads (${known.join(', ')}). To bring in memories, use soul import.`,
    );
  }
  const session = rows.map(client.session).find((id): id is string => typeof id === 'string' && id !== '');
  return { client: client.name, session, prompts: client.prompts(rows).filter((prompt) => prompt.trim()) };
}

/** A message may open with some pasted JSON, and go on in words. */
function isJson(text: string): boolean {
  if (!/^\s*(?:\[\s*)?\{\s*"/.test(text.slice(0, 1000))) return false;
  const lines = text.split('\n', LINES_SAMPLED).filter((line) => line.trim());
  const last = text.slice(text.trimEnd().lastIndexOf('\n') + 1);
  const endsInJson = lines.length > 1 ? JSON_LINE.test(last.slice(0, 100)) : /[}\]]$/.test(last.trimEnd().slice(-1));
  return endsInJson && 2 * lines.filter((line) => JSON_LINE.test(line)).length > lines.length;
}

/** The client may be in the middle of writing the last line. */
function rowsOf(text: string): Row[] {
  if (/^\s*\{\s*\n/.test(text.slice(0, 1000))) return [tryJson(text)].filter(isRecord);
  return Array.from(linesOf(text), (line) => tryJson(line.text, `Line ${line.line}`)).filter(isRecord);
}
