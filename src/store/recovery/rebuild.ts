import * as fs from 'node:fs';
import { dirname } from 'node:path';
import type { Database } from '../database';
import { errorCode, makeFolder, randomId, unlessMissing, withFile, writeSynced } from '../files';
import { refreshIndex } from '../index/postings';
import {
  filesBeside,
  logFile,
  publishSnapshot,
  removeOlder,
  reserveSnapshot,
  type GenerationFile,
} from '../log/generations';
import { emptyDatabase, generationOf, isWhole, snapshotBytes, startGeneration, type Format } from '../log/snapshot';
import { applyOp } from '../log/transaction';
import { purgedIds } from '../tables/purge-rows';
import { getMeta, migrate, setMeta } from '../tables/schema';
import { backupFolder, dailyBackups, noteRebuild } from './backups';
import { logCopies } from './log-copies';
import { readRemains, type Remains, type StorePlace } from './remains';
import { FENCE, salvageSnapshot } from './salvage';
import { setAside } from './set-aside';

// A rebuild takes a generation that nobody else can have, stops whatever is still at work on older ones, and only then
// reads. So of several at once the last one wins, and it has seen all that the others and the writers did.

/** A rebuild that has taken longer than this is taken for dead. It is overtaken, which is safe if it is not. */
const PATIENCE_MS = 15_000;
const POLL_MS = 10;

export interface Recovery {
  /** What was done, and what is or may be missing, each as a sentence. */
  done: string[];
  lost: string[];
  setAside: string[];
}

/** Replaces a store with all that its snapshot, backups and logs still hold. Null if another process got ahead. */
export function rebuildStore(format: Format, place: StorePlace): Recovery | null {
  const { home, id, file } = place;
  const { base } = readRemains(format, place);
  base?.db.close();
  const logs = [...filesBeside(file, 'log'), ...logCopies(backupFolder(home, id))];
  const copies = setAside(home, id, [file, ...logs.map((log) => log.file)]);
  const report = rebuild(format, place, base?.generation ?? 0);
  return report && { ...report, setAside: copies };
}

/** Rebuilds a store whose files are gone, but only if nothing would be lost. */
export function restoreIfWhole(format: Format, place: StorePlace): 'restored' | 'overtaken' | 'incomplete' {
  const { base, lost } = readRemains(format, place);
  base?.db.close();
  const { file } = place;
  if (waitForRebuild(file)) return 'overtaken';
  const generation = generationOf(file);
  if (generation !== null && fs.existsSync(logFile(file, generation))) return 'overtaken';
  if (!base || lost.length > 0 || (fs.existsSync(file) && !isWhole(format, file))) return 'incomplete';
  return rebuild(format, place, base.generation) ? 'restored' : 'overtaken';
}

/** Lets another process finish the snapshot that it has reserved, and says whether there was one. This saves work only. */
export function waitForRebuild(database: string): boolean {
  const isUnderWay = ({ file }: GenerationFile): boolean =>
    Math.abs(Date.now() - (unlessMissing(() => fs.statSync(file))?.mtimeMs ?? 0)) < PATIENCE_MS;
  let waited = false;
  for (; filesBeside(database, 'tmp').some(isUnderWay); waited = true) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
  return waited;
}

function rebuild(format: Format, place: StorePlace, baseGeneration: number): Omit<Recovery, 'setAside'> | null {
  const { file } = place;
  const folder = backupFolder(place.home, place.id);
  const newest = (): number => {
    const files = [...filesBeside(file, 'log'), ...logCopies(folder), ...dailyBackups(folder)];
    return Math.max(baseGeneration, ...files.map(({ generation }) => generation));
  };
  for (const each of [dirname(file), folder]) makeFolder(each);
  const reserved = reserveSnapshot(file, newest() + 2);
  const { generation } = reserved;
  try {
    if (!takeGeneration(file, generation) || newest() > generation) return null;
    noteRebuild(folder, generation);
    const remains = readRemains(format, place, generation);
    const db = remains.base?.db ?? emptyDatabase(format);
    try {
      if ((remains.base?.generation ?? 0) >= generation) return null;
      const done = replay(format, file, db, remains);
      startGeneration(db, generation, randomId());
      const bytes = snapshotBytes(db);
      return unlessMissing(() => {
        publishSnapshot(file, reserved, bytes);
        return { done, lost: remains.lost };
      });
    } finally {
      db.close();
    }
  } finally {
    fs.rmSync(reserved.file, { force: true });
  }
}

/** False when another process has it. */
function takeGeneration(database: string, generation: number): boolean {
  const fence = (log: string): void => withFile(log, 'a', (fd) => fs.writeFileSync(fd, FENCE));
  // The generation before is fenced first, so that no checkpoint can arrive at this one.
  fence(logFile(database, generation - 1));
  try {
    writeSynced(logFile(database, generation), '');
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
  // A process that has not met the damage yet must not go on writing to a log that is about to be replaced.
  for (const log of filesBeside(database, 'log')) if (log.generation < generation - 1) fence(log.file);
  removeOlder(database, 'tmp', generation);
  return true;
}

/** Brings the base up to date, and says what that took. */
function replay(format: Format, file: string, db: Database, { base, runs }: Remains): string[] {
  const done = base && base.file !== file ? [`Started from the backup ${base.file}.`] : [];
  refreshIndex(db);
  db.transaction(() => {
    for (const [index, records] of runs.entries()) {
      if (index > 0) migrate(db, format.migrations);
      // The damaged snapshot is older than the last run of logs, and newer than those before the gap.
      if (index === runs.length - 1 && (index > 0 || !base) && !isWhole(format, file)) {
        const salvaged = salvageSnapshot(format.engine, file, db);
        if (salvaged > 0) done.push(`Read ${salvaged} more memories from the damaged database; check their text.`);
      }
      for (const { ops, seal } of records) {
        for (const op of ops) applyOp(db, op);
        if (seal) migrate(db, format.migrations.slice(0, seal.schema));
      }
    }
    const purged = purgedIds(db);
    if (purged.length > 0) applyOp(db, { erase: purged });
  });
  migrate(db, format.migrations);
  if (!getMeta(db, 'store')) setMeta(db, 'store', randomId());
  const writes = runs.flat().filter(({ seal }) => !seal).length;
  return writes > 0 ? [...done, `Replayed ${writes} of the writes in the logs.`] : done;
}
