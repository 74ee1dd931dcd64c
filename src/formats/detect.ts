import type { ImportFormat } from '../core/transfer';
import { isDocument, isRecord, jsonDocument, linesOf, tryJson } from './json';
import { isJsonlRow } from './jsonl';
import { isMem0Row } from './mem0';
import { unreadable } from './reading';
import { ruleFileKind } from './rules/kind';
import { isServerMemoryRow } from './server-memory';

const SAMPLE_ROWS = 20;
const OPENS_AS_JSON = /^\s*(?:\{\s*(?:["}]|$)|\[\s*(?:\{|\]\s*$|"|$))/;
const JSON_NAME = /\.(?:jsonl?|ndjson)$/i;
/** Any text is valid Markdown, so only a name can say that these are not notes. */
const NOT_NOTES =
  /\.(?:[ct]sv|ya?ml|toml|ini|env|xml|html?|rtf|pdf|log|lock|sql|sh|[cm]?[jt]sx?|py|rb|go|rs|java|cs|c|cpp|h|css)$/i;

export function isNamedAsNotes(name: string): boolean {
  return !JSON_NAME.test(name) && !NOT_NOTES.test(name);
}

/** The format of a text file, by its content. Its name only keeps what is plainly not notes from being read as notes. */
export function detectFormat(text: string, name: string): Exclude<ImportFormat, 'soul'> {
  // Some rule files are written as JSON.
  if (ruleFileKind(name)) return 'markdown';
  const lines: unknown[] = [];
  for (const line of linesOf(text))
    if (lines.push(OPENS_AS_JSON.test(line.text) ? tryJson(line.text) : undefined) === SAMPLE_ROWS) break;
  const isMostlyRows = lines.filter(isRecord).length * 2 >= lines.length && !/^```/m.test(text);
  if (!OPENS_AS_JSON.test(text) && !isMostlyRows && !JSON_NAME.test(name)) {
    if (/\.(?:soul|zip)$/i.test(name)) throw unreadable('It is not a zip archive, which a .soul file is.');
    const ending = NOT_NOTES.exec(name)?.[0];
    if (ending === undefined) return 'markdown';
    throw unreadable(`Soul has no reader for ${ending} files. To read it as notes, choose the format "markdown".`);
  }

  const document = isDocument(text) ? ((lines.length === 1 ? lines[0] : undefined) ?? jsonDocument(text)) : undefined;
  const rows = (document === undefined ? lines : Array.isArray(document) ? document : [document]).filter(isRecord);
  if (rows.some(isJsonlRow)) return 'jsonl';
  if (rows.some(isServerMemoryRow)) return 'server-memory';
  if (rows.some(isMem0Row) || (Array.isArray(document) && rows.length === 0)) return 'mem0';
  if (rows.some((row) => isRecord(row.identity))) throw unreadable('It is one file of a soul. Import its folder.');
  if (rows.length === 0) throw unreadable('It is not valid JSON. To read it as notes, choose the format "markdown".');
  throw unreadable('It is JSON, but not an export of Soul, the reference MCP memory server or mem0.');
}
