import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { makeFolder, namesIn, randomId, syncFolder, unlessMissing, withFile, writeSynced } from '../files';

// The files beside a snapshot: `soul.db.<g>.log` holds what follows generation g, and `soul.db.<g>.<random>.tmp` is a
// snapshot of generation g on its way.

export interface GenerationFile {
  file: string;
  generation: number;
}

export function logFile(database: string, generation: number): string {
  return `${database}.${generation}.log`;
}

export function createLog(database: string, generation: number): void {
  makeFolder(dirname(database));
  withFile(logFile(database, generation), 'a', () => syncFolder(dirname(database)));
}

/** Oldest first. */
export function filesBeside(database: string, kind: 'log' | 'tmp'): GenerationFile[] {
  const pattern = kind === 'log' ? /^\.(\d+)\.log$/ : /^\.(\d+)\.\w+\.tmp$/;
  const prefix = basename(database);
  return namesIn(dirname(database))
    .flatMap((name) => {
      const match = name.startsWith(prefix) && pattern.exec(name.slice(prefix.length));
      return match ? [{ file: join(dirname(database), name), generation: Number(match[1]) }] : [];
    })
    .sort((a, b) => a.generation - b.generation);
}

/** Must come before the seal: a later checkpoint can then always find this one, and stop it. */
export function reserveSnapshot(database: string, generation: number): GenerationFile {
  const file = `${database}.${generation}.${randomId()}.tmp`;
  withFile(file, 'wx', () => undefined);
  return { file, generation };
}

/** Fails with ENOENT when a later checkpoint has overtaken this one. */
export function publishSnapshot(database: string, { file, generation }: GenerationFile, bytes: Buffer): void {
  writeSynced(file, bytes, 'r+');
  // A checkpointer that slept through this one could otherwise wake, and rename its older snapshot over ours.
  removeOlder(database, 'tmp', generation);
  fs.renameSync(file, database);
  syncFolder(dirname(database));
  removeOlder(database, 'log', generation);
}

export function removeOlder(database: string, kind: 'log' | 'tmp', generation: number): void {
  for (const older of filesBeside(database, kind)) {
    if (older.generation < generation) fs.rmSync(older.file, { force: true });
  }
}

/** Changes whenever the store does, and costs no loading. */
export function stampOf(database: string): string {
  const files = [database, ...filesBeside(database, 'log').map(({ file }) => file)];
  return files.map(signatureOf).join();
}

export function signatureOf(file: string): string | null {
  const stats = unlessMissing(() => fs.statSync(file));
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}
