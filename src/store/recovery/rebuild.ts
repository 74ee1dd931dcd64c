import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { backupFolder, backupsIn } from './backups';
import type { Database } from '../database';
import { purgedIds } from '../tables/purge-rows';
import { makeFolder, randomId } from '../files';
import {
  createLog,
  filesBeside,
  logFile,
  publishSnapshot,
  reserveSnapshot,
  type GenerationFile,
} from '../log/generations';
import { applyOp } from '../log/transaction';
import { refreshIndex } from '../index/postings';
import { FENCE, salvageLog, salvageSnapshot } from './salvage';
import { getMeta, migrate, setMeta } from '../tables/schema';
import { setAside } from './set-aside';
import {
  emptyDatabase,
  generationOf,
  isWhole,
  readIfWhole,
  snapshotBytes,
  startGeneration,
  type Format,
  type Snapshot,
} from '../log/snapshot';

export interface Recovery {
  /** What was done, and what is or may be missing, each as a sentence. */
  done: string[];
  lost: string[];
  setAside: string[];
}

interface Base extends Snapshot {
  file: string;
}

/** Replaces a store that cannot be opened with all that its snapshot, backups and logs still hold. */
export function rebuildStore(format: Format, home: string, id: string, file: string): Recovery {
  makeFolder(dirname(file));
  const logs = filesBeside(file, 'log');
  const base = bestBase(format, file, backupsIn(backupFolder(home, id)));
  const report: Recovery = { done: [], lost: [], setAside: setAside(home, id, [file, ...logs.map((log) => log.file)]) };
  // A process that has not met the damage yet must not go on writing to a log that is about to be replaced.
  for (const log of logs) fs.appendFileSync(log.file, FENCE);

  const db = base?.db ?? emptyDatabase(format);
  try {
    refreshIndex(db);
    const newest = Math.max(base?.generation ?? 0, ...logs.map(({ generation }) => generation));
    db.transaction(() => {
      if (base?.file !== file) startFromBackup(format, file, db, base, newest, report);
      replay(format, db, base?.generation ?? 0, base?.file === file ? file : null, logs, report);
      const purged = purgedIds(db);
      if (purged.length > 0) applyOp(db, { erase: purged });
    });
    migrate(db, format.migrations);
    if (!getMeta(db, 'store')) setMeta(db, 'store', randomId());
    const reserved = reserveSnapshot(file, newest + 1);
    startGeneration(db, reserved.generation, randomId());
    createLog(file, reserved.generation);
    publishSnapshot(file, reserved, snapshotBytes(db));
    return report;
  } finally {
    db.close();
  }
}

/** The whole copy with the highest generation. A snapshot that the backups do not know as theirs does not count. */
function bestBase(format: Format, snapshot: string, backups: string[]): Base | null {
  const copies = [...backups, snapshot].flatMap((file) => {
    const whole = readIfWhole(format, file);
    return whole ? { ...whole, file } : [];
  });
  const store = copies[0] && getMeta(copies[0].db, 'store');
  const own = copies.filter(({ db }) => getMeta(db, 'store') === store);
  const best = own.sort((one, other) => one.generation - other.generation).at(-1);
  for (const { db } of copies) if (db !== best?.db) db.close();
  return best ?? null;
}

function startFromBackup(
  format: Format,
  file: string,
  db: Database,
  base: Base | null,
  newest: number,
  report: Recovery,
): void {
  const since = base && `the backup of ${fs.statSync(base.file).mtime.toISOString()}`;
  if (since) report.done.push(`Started from ${since}.`);
  if (base && newest === base.generation && (generationOf(file) ?? newest) <= newest) {
    if (!fs.existsSync(logFile(file, newest))) report.lost.push(`Whatever was written after ${since} is gone.`);
    return;
  }
  const salvaged = isWhole(format, file) ? 0 : salvageSnapshot(format.engine, file, db);
  if (salvaged > 0) report.done.push(`Read ${salvaged} more memories from the damaged database; check their text.`);
  report.lost.push(
    since
      ? `Some of what was written after ${since} may be missing.`
      : 'There is no backup, so memories may be missing.',
  );
}

/** `snapshot` is given when the base is the store's own, whose log must then be there. */
function replay(
  format: Format,
  db: Database,
  generation: number,
  snapshot: string | null,
  logs: GenerationFile[],
  report: Recovery,
): void {
  if (snapshot && !logs.some((log) => log.generation === generation)) {
    report.lost.push(`${logFile(snapshot, generation)} is gone, with any writes since the last checkpoint.`);
  }
  let expected = { generation, log: getMeta(db, 'log') };
  for (const log of logs.filter((each) => each.generation >= generation)) {
    const { records: all, missing } = salvageLog(log.file);
    const isKnown = log.generation === expected.generation && expected.log !== null;
    const records = all.filter((record) => !isKnown || record.log === expected.log);
    if (records.length < all.length)
      report.lost.push(`${log.file} belongs to another database, so it was not applied.`);
    if (missing > 0) report.lost.push(`${missing} of the writes in ${log.file} could not be read.`);
    for (const { ops, seal } of records) {
      for (const op of ops) applyOp(db, op);
      if (seal) migrate(db, format.migrations.slice(0, seal.schema));
      if (seal) expected = { generation: log.generation + 1, log: seal.next };
    }
    const writes = records.filter(({ seal }) => !seal).length;
    if (writes > 0) report.done.push(`Replayed ${writes} of the writes in ${log.file}.`);
  }
}
