import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import * as z from 'zod';
import { ensureConfigFile } from '../../app/upkeep/config';
import { configSchema } from '../../core/config';
import type { Extension } from '../extension';

const SCHEMA_FILE = 'config.schema.json';

export function registerConfiguration({ command, sessions }: Extension): void {
  command('soul.openConfiguration', async () => {
    const file = ensureConfigFile(await sessions.current());
    // The home can be anywhere, so no pattern in the manifest could match the file. It names its own schema.
    const schema = z.toJSONSchema(configSchema, { io: 'input', target: 'draft-7' });
    writeFileSync(join(dirname(file), SCHEMA_FILE), `${JSON.stringify(schema, null, 2)}\n`, { mode: 0o600 });
    nameSchemaIn(file);
    await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
  });
}

/** Adds one line and leaves the rest as it is, since the file may have been opened to mend its JSON. */
function nameSchemaIn(file: string): void {
  const text = readFileSync(file, 'utf8');
  if (text.includes('"$schema"')) return;
  const line = `{\n  "$schema": "./${SCHEMA_FILE}"`;
  if (/^\s*(\{\s*\})?\s*$/.test(text)) writeFileSync(file, `${line}\n}\n`);
  else if (/^\s*\{\s*"/.test(text))
    writeFileSync(
      file,
      text.replace('{', () => `${line},`),
    );
}
