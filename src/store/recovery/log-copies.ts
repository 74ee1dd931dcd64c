import * as fs from 'node:fs';
import { join } from 'node:path';
import { makeFolder, namesIn, readInto, unlessMissing, withFile } from '../files';
import { filesBeside, logFile, type GenerationFile } from '../log/generations';

// Beside the backups, `<generation>.log` repeats that generation's log byte for byte, up to its last acknowledged write.
// A log only grows, so writers that copy at once put the same bytes in the same places, and need no lock. A copy is not
// synced: it is for a log that is deleted or damaged, and the log itself survives a power cut.

const CREATE_OR_OPEN = fs.constants.O_WRONLY | fs.constants.O_CREAT;

/** Reads a log from an offset to the end of what is to be copied. Null when the log is gone. */
export type LogReader = (from: number) => Buffer | null;

export function copyFile(folder: string, generation: number): string {
  return join(folder, `${generation}.log`);
}

/** Oldest first. */
export function logCopies(folder: string): GenerationFile[] {
  return namesIn(folder)
    .filter((name) => /^\d+\.log$/.test(name))
    .map((name) => ({ file: join(folder, name), generation: parseInt(name) }))
    .sort((one, other) => one.generation - other.generation);
}

export function sizeOf(file: string): number {
  return unlessMissing(() => fs.statSync(file, { throwIfNoEntry: false }))?.size ?? 0;
}

/** Adds what the copy lacks, which includes the writes of a process that was killed first. Gives its size before. */
export function extendCopy(folder: string, generation: number, read: LogReader): number {
  const extend = (): number =>
    withFile(copyFile(folder, generation), CREATE_OR_OPEN, (fd) => {
      const { size } = fs.fstatSync(fd);
      const bytes = read(size) ?? Buffer.alloc(0);
      for (let done = 0; done < bytes.length;) done += fs.writeSync(fd, bytes, done, bytes.length - done, size + done);
      return size;
    });
  const before = unlessMissing(extend);
  if (before !== null) return before;
  makeFolder(folder);
  return extend();
}

/**
 * Opens the log only once its copy is open. A purge deletes the log and then the copy, so a writer that slept through
 * it finds either no log to read, or a copy that is already deleted.
 */
export function logReader(database: string, generation: number, end: number): LogReader {
  const read = (fd: number, from: number): Buffer => readInto(fd, Buffer.allocUnsafe(Math.max(0, end - from)), from);
  return (from) => unlessMissing(() => withFile(logFile(database, generation), 'r', (fd) => read(fd, from)));
}

/** A process that is killed just after it seals a log leaves that log in place, and the end of its copy missing. */
export function completeOlderCopies(folder: string, database: string, generation: number): void {
  for (const log of filesBeside(database, 'log')) {
    if (log.generation >= generation || !fs.existsSync(copyFile(folder, log.generation))) continue;
    extendCopy(folder, log.generation, logReader(database, log.generation, sizeOf(log.file)));
  }
}
