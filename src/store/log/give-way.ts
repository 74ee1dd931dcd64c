import * as fs from 'node:fs';
import { unlessMissing, withFile } from '../files';

// A long write can lose every race to short ones, so it may ask the others to hold back. The request is a file whose
// modification time is its deadline. It is only advice: nothing depends on it for safety, and a dead asker's lapses.

const SHORTEST_TURN_MS = 250;
const LONGEST_TURN_MS = 5000;
const POLL_MS = 2;

const requestFile = (database: string): string => `${database}.yield`;

export function askOthersToWait(database: string, attemptMs: number): void {
  const deadline = new Date(Date.now() + Math.min(Math.max(2 * attemptMs, SHORTEST_TURN_MS), LONGEST_TURN_MS));
  withFile(requestFile(database), 'w', (fd) => fs.futimesSync(fd, deadline, deadline));
}

export function letOthersWrite(database: string): void {
  fs.rmSync(requestFile(database), { force: true });
}

export function waitForOthers(database: string): void {
  const patience = Date.now() + LONGEST_TURN_MS;
  while (Date.now() < patience) {
    const request = unlessMissing(() => fs.statSync(requestFile(database), { throwIfNoEntry: false }));
    if (!request || request.mtimeMs <= Date.now() || request.mtimeMs > Date.now() + LONGEST_TURN_MS) return;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
}
