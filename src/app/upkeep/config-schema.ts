import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import * as z from 'zod';
import { configSchema } from '../../core/config';
import { decodeText } from '../../formats/decode';
import type { Soul } from '../session';
import { ensureConfigFile } from './config';

const SCHEMA_FILE = 'config.schema.json';

/** The path of config.json, made ready for an editor to complete and check it. */
export function configFileWithSchema(soul: Soul): string {
  const file = ensureConfigFile(soul);
  // The home can be anywhere, so no pattern in the extension's manifest could match the file. It names its own schema.
  const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
  writeFileSync(join(dirname(file), SCHEMA_FILE), `${JSON.stringify(schema, null, 2)}\n`, { mode: 0o600 });
  nameSchemaIn(file);
  return file;
}

/** Adds one line, and only to an object. The file may have been opened to mend its JSON, so a fault is no obstacle. */
function nameSchemaIn(file: string): void {
  const text = decodeText(readFileSync(file));
  if (text === null || !/^\s*(?:\{|$)/.test(text) || text.includes('"$schema"')) return;
  const options = { getInsertionIndex: () => 0, formattingOptions: { insertSpaces: true, tabSize: 2 } };
  writeFileSync(file, applyEdits(text, modify(text, ['$schema'], `./${SCHEMA_FILE}`, options)));
}
