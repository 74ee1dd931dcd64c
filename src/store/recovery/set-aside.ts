import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { backupFolder, today } from './backups';
import { makeFolder, namesIn, randomId, unlessMissing, writeSynced } from '../files';

// A repair destroys nothing: what it replaces is first copied to a folder beside the store's backups.

const PREFIX = 'set-aside-';

/** Gives the copies' paths. */
export function setAside(home: string, id: string, files: string[]): string[] {
  const present = files.filter((file) => fs.existsSync(file));
  if (present.length === 0) return [];
  const folder = join(backupFolder(home, id), `${PREFIX}${today()}-${randomId()}`);
  makeFolder(folder);
  return present.flatMap((file) => {
    // Another repair may have removed it by now.
    const bytes = unlessMissing(() => fs.readFileSync(file));
    if (!bytes) return [];
    const copy = join(folder, basename(file));
    writeSynced(copy, bytes);
    return [copy];
  });
}

export function filesSetAside(home: string, id: string): string[] {
  return namesIn(backupFolder(home, id))
    .filter((name) => name.startsWith(PREFIX))
    .map((name) => join(backupFolder(home, id), name))
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
}
