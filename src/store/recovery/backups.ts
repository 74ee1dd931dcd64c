import * as fs from 'node:fs';
import { join } from 'node:path';
import { makeFolder, namesIn, randomId, replaceFile, syncFolder, unlessMissing, writeSynced } from '../files';
import { generationOf, isWhole, type Format } from '../log/snapshot';
import type { Store } from '../log/store';

/** There is one backup for each day with writes, and this many days are kept. */
const DAYS_KEPT = 3;
const DAILY = /^\d{4}-\d\d-\d\d\.db$/;

export function backupFolder(home: string, id: string): string {
  return join(home, 'backups', id);
}

/** Newest first, with those made before a migration last. */
export function backupsIn(folder: string): string[] {
  const names = namesIn(folder).sort().reverse();
  const beforeMigration = names.filter((name) => /^schema-\d+\.db$/.test(name));
  return [...names.filter((name) => DAILY.test(name)), ...beforeMigration].map((name) => join(folder, name));
}

export function damagedBackups(format: Format, folder: string): string[] {
  return backupsIn(folder).filter((file) => !isWhole(format, file));
}

/** Infinite when there is no backup. */
export function backupAgeMs(folder: string): number {
  const [newest] = backupsIn(folder);
  const stats = newest ? unlessMissing(() => fs.statSync(newest)) : null;
  return stats ? Date.now() - stats.mtimeMs : Infinity;
}

export function isBackedUp(folder: string, store: Store): boolean {
  const [newest] = backupsIn(folder);
  const { generation, clean } = store.position();
  return clean && newest !== undefined && generationOf(newest) === generation;
}

/** Checkpoints the store, and keeps the snapshot as today's backup. */
export function backUp(folder: string, store: Store): void {
  makeFolder(folder);
  // The file is there before the checkpoint, so that a purge in between can stop this backup by deleting it.
  const temporary = join(folder, `${randomId()}.tmp`);
  writeSynced(temporary, '');
  try {
    const bytes = store.checkpoint();
    unlessMissing(() => {
      writeSynced(temporary, bytes, 'r+');
      removeTemporaries(folder, temporary);
      fs.renameSync(temporary, join(folder, `${new Date().toISOString().slice(0, 10)}.db`));
    });
  } finally {
    fs.rmSync(temporary, { force: true });
  }
  syncFolder(folder);
  const daily = namesIn(folder).filter((name) => DAILY.test(name));
  for (const name of daily.sort().slice(0, -DAYS_KEPT)) fs.rmSync(join(folder, name), { force: true });
}

export function keepBeforeMigration(folder: string, bytes: Buffer, schema: number): void {
  replaceFile(join(folder, `schema-${schema}.db`), bytes);
}

/** Stops the backups on their way, and clears what crashed ones left. With `keep`, only those started before it. */
export function removeTemporaries(folder: string, keep?: string): void {
  const startOf = (file: string): number => unlessMissing(() => fs.statSync(file).birthtimeMs) ?? 0;
  const before = keep ? startOf(keep) : Infinity;
  for (const file of namesIn(folder).map((name) => join(folder, name))) {
    if (file.endsWith('.tmp') && startOf(file) < before) fs.rmSync(file, { force: true });
  }
}
