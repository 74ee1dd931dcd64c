import * as fs from 'node:fs';
import { backUp, backupFolder, backupsIn, leftovers } from './backups';
import { purgeRows } from '../tables/purge-rows';
import { replaceFile, unlessMissing } from '../files';
import { filesBeside } from '../log/generations';
import { refreshIndex } from '../index/postings';
import { logCopies } from './log-copies';
import { filesSetAside } from './set-aside';
import { readIfWhole, snapshotBytes, type Format } from '../log/snapshot';
import type { Store } from '../log/store';

/**
 * Takes memories that a store has erased out of every file that could still hold their words. A damaged file cannot be
 * rewritten without them, so it is deleted. Gives the files that went.
 */
export function purgeFiles(
  format: Format,
  store: Store,
  { home, id }: { home: string; id: string },
  ids: string[],
): string[] {
  // A process that loaded the store after the erasure would otherwise export it without rebuilding the file.
  store.read((db) => (db.holdsErasedText = true));
  const folder = backupFolder(home, id);
  // A backup replaces the logs and their copies, and stops the backups that were begun before it.
  backUp(folder, store);
  const { generation } = store.position();
  const stale = [...filesBeside(store.file, 'log'), ...logCopies(folder)].filter((log) => log.generation < generation);
  // The checkpoint was overtaken by one that is still on its way, and the old log is still there.
  if (stale.some(({ file }) => mentions(file, ids))) backUp(folder, store);

  for (const file of leftovers(folder)) fs.rmSync(file, { force: true });
  const unwritable = backupsIn(folder).filter((file) => !eraseFromBackup(format, file, ids));
  const deleted = [...unwritable, ...filesSetAside(home, id)].filter((file) => mentions(file, ids));
  for (const file of deleted) fs.rmSync(file, { force: true });
  return deleted;
}

/** Rewrites a backup without these memories, and with everything else. False when it is damaged. */
function eraseFromBackup(format: Format, file: string, ids: string[]): boolean {
  const db = readIfWhole(format, file)?.db;
  if (!db) return false;
  try {
    refreshIndex(db);
    db.transaction(() => purgeRows(db, ids));
    replaceFile(file, snapshotBytes(db));
    return true;
  } finally {
    db.close();
  }
}

function mentions(file: string, ids: string[]): boolean {
  const bytes = unlessMissing(() => fs.readFileSync(file)) ?? Buffer.alloc(0);
  return ids.some((id) => bytes.includes(id));
}
