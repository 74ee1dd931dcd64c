import * as fs from 'node:fs';
import { join } from 'node:path';
import { makeFolder, namesIn, randomId, replaceFile, syncFolder, unlessMissing, writeSynced } from '../files';
import { isWhole, type Format } from '../log/snapshot';
import type { Checkpoint, Store } from '../log/store';
import { logCopies } from './log-copies';

// A backup is `<day>.<generation>.db`. The generation alone says which is newer, since a clock can be wrong. The day
// is a label, by which one backup is kept for each of the last days with writes. Soul 0.1 named them `<day>.db`.

const DAYS_KEPT = 3;
const DAILY = /^(\d{4}-\d\d-\d\d)(?:\.(\d+))?\.db$/;
const BEFORE_MIGRATION = /^schema-\d+\.db$/;
/** A backup on its way, named after the generation in which it began. */
const UNFINISHED = /^(\d+)\.\w+\.tmp$/;

export interface Backup {
  file: string;
  day: string;
  /** -1 when its name has none. */
  generation: number;
}

export const today = (): string => new Date().toISOString().slice(0, 10);

export function backupFolder(home: string, id: string): string {
  return join(home, 'backups', id);
}

/** Newest first. */
export function dailyBackups(folder: string): Backup[] {
  return namesIn(folder)
    .sort()
    .reverse()
    .flatMap((name) => {
      const [, day, generation = -1] = DAILY.exec(name) ?? [];
      return day ? [{ file: join(folder, name), day, generation: Number(generation) }] : [];
    })
    .sort((one, other) => other.generation - one.generation);
}

/** Newest first, with those made before a migration last. */
export function backupsIn(folder: string): string[] {
  const beforeMigration = namesIn(folder).filter((name) => BEFORE_MIGRATION.test(name));
  return [
    ...dailyBackups(folder).map(({ file }) => file),
    ...beforeMigration
      .sort()
      .reverse()
      .map((name) => join(folder, name)),
  ];
}

/** One that another process has just replaced with a newer one is not damaged. */
export function damagedBackups(format: Format, folder: string): string[] {
  return backupsIn(folder).filter((file) => !isWhole(format, file) && fs.existsSync(file));
}

/** Whether the newest backup and the copies of the logs since lead up to this generation, with no gap. */
export function reachesGeneration(folder: string, generation: number): boolean {
  const from = dailyBackups(folder)[0]?.generation ?? -1;
  const since = logCopies(folder).filter((copy) => copy.generation >= from && copy.generation < generation);
  return from >= 0 && since.length >= generation - from && !wasRebuiltAfter(folder, from);
}

/** A rebuilt generation does not follow from the logs before it, and may lack a write that was on its way. */
export function noteRebuild(folder: string, generation: number): void {
  writeSynced(join(folder, `${generation}.rebuilt`), '', 'w');
}

export function wasRebuiltAfter(folder: string, generation: number): boolean {
  return namesIn(folder).some((name) => name.endsWith('.rebuilt') && parseInt(name) > generation);
}

/** Checkpoints the store, and keeps the snapshot as today's backup. */
export function backUp(folder: string, store: Store): void {
  keepBackup(folder, store.position().generation, () => store.checkpoint());
}

/** `begunIn` is the store's generation before `snapshot` is called. */
export function keepBackup(folder: string, begunIn: number, snapshot: () => Checkpoint): void {
  makeFolder(folder);
  // The file is there before the snapshot is taken, so that a later backup can stop this one by deleting it. Without
  // that, a backup that was suspended could bring back text that has been purged since.
  const temporary = join(folder, `${begunIn}.${randomId()}.tmp`);
  writeSynced(temporary, '');
  try {
    const { bytes, generation } = snapshot();
    unlessMissing(() => {
      writeSynced(temporary, bytes, 'r+');
      fs.renameSync(temporary, join(folder, `${today()}.${generation}.db`));
    });
  } finally {
    fs.rmSync(temporary, { force: true });
  }
  syncFolder(folder);
  for (const file of outdated(folder, begunIn)) fs.rmSync(file, { force: true });
}

function outdated(folder: string, begunIn: number): string[] {
  const overtaken = namesIn(folder).filter((name) => Number(UNFINISHED.exec(name)?.[1]) < begunIn);
  const backups = dailyBackups(folder);
  const newestOfEachDay = backups.filter((backup) => backups.find(({ day }) => day === backup.day) === backup);
  const kept = newestOfEachDay.slice(0, DAYS_KEPT);
  return [
    ...overtaken.map((name) => join(folder, name)),
    ...backups.filter((backup) => !kept.includes(backup)).map(({ file }) => file),
    ...logCopies(folder).flatMap(({ file, generation }) => (generation < (kept[0]?.generation ?? 0) ? [file] : [])),
  ];
}

export function keepBeforeMigration(folder: string, bytes: Buffer, schema: number): void {
  replaceFile(join(folder, `schema-${schema}.db`), bytes);
}

/** What a crash left of a backup that was being replaced. */
export function leftovers(folder: string): string[] {
  const isLeftover = (name: string): boolean => /\.db\.\d+$|\.tmp$/.test(name) && !UNFINISHED.test(name);
  return namesIn(folder)
    .filter(isLeftover)
    .map((name) => join(folder, name));
}
