import fs from 'node:fs';
import type { Soul } from '../../src/app/session';
import type { Scope } from '../../src/core/memory';
import { backupsIn } from '../../src/store/recovery/backups';
import { copyFile } from '../../src/store/recovery/log-copies';
import { logFile } from '../../src/store/log/generations';

/** A written store, and where its files are now. */
export function storeIn(soul: Soul, scope: Scope = 'project') {
  const { store, backups } = soul.storeOf(soul.ownerOf(scope));
  const { generation } = store.position();
  const log = logFile(store.file, generation);
  return { store, database: store.file, log, logCopy: copyFile(backups, generation), backups: backupsIn(backups) };
}

/** Changes one letter of a text inside a file, as a failing disk might. */
export function corrupt(file: string, text: string) {
  const bytes = fs.readFileSync(file);
  const at = bytes.indexOf(text);
  if (at === -1) throw new Error(`${file} does not hold "${text}"`);
  bytes[at] ^= 1;
  fs.writeFileSync(file, bytes);
}
