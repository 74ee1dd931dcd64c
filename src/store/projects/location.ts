import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { backupFolder, backupsIn } from '../recovery/backups';
import { DamagedFile } from '../errors';
import { claimFile, readText } from '../files';
import { recordedFile, recordedPath } from './home';
import { GENERAL_ID, register, registrationFile, registrationOf, type Registration } from './registry';
import type { Format } from '../log/snapshot';
import { createStore } from '../log/store';

/** The folders in which databases are made. */
export interface Places {
  home: string;
  /** The workspace storage of the window that runs, or launched, this process. */
  storage: string | null;
}

/** Whose store it is: a registry entry, but for where the database is. */
export type Owner = Omit<Registration, 'database'>;

export const GENERAL: Owner = { id: GENERAL_ID, name: GENERAL_ID, root: null, origin: null };

/** Where this process would create the store, then where else an unregistered one could be. */
export function possibleDatabases({ home, storage }: Places, id: string): [string, ...string[]] {
  if (id === GENERAL_ID) return [join(home, GENERAL_ID, 'soul.db')];
  const inHome = join(home, 'projects', id, 'soul.db');
  return storage ? [join(storage, id, 'soul.db'), inHome] : [inHome];
}

/** Null only for a store that has never been written. One that has lost its registry entry gets it back. */
export function findDatabase(places: Places, owner: Owner): string | null {
  const { home } = places;
  const known = registrationOf(home, owner.id);
  if (known) return known.database;
  const database = unregisteredDatabase(places, owner.id);
  if (database) return register(home, { ...owner, database }).database;
  if (backupsIn(backupFolder(home, owner.id)).length === 0) return null;
  // Another process may have registered and backed up the store since the first look.
  const late = registrationOf(home, owner.id);
  if (!late) throw new DamagedFile(registrationFile(home, owner.id), 'is missing, though its store has backups');
  return late.database;
}

export function unregisteredDatabase(places: Places, id: string): string | undefined {
  const noted = readText(locationNote(places.home, id))?.trim();
  return [...(noted ? [recordedFile(places.home, noted)] : []), ...possibleDatabases(places, id)].find((file) =>
    fs.existsSync(file),
  );
}

/** A second record of where a database is, beside its backups, for when its registry entry is lost. */
function locationNote(home: string, id: string): string {
  return join(backupFolder(home, id), 'database.txt');
}

/** Creates the store and registers it. Of several processes that race, all get the one that was registered first. */
export function createDatabase(format: Format, places: Places, owner: Owner): string {
  const [file] = possibleDatabases(places, owner.id);
  let created = false;
  try {
    created = createStore(format, file);
  } catch (error) {
    // A loser of the same race may just have cleared this folder away.
    if (!registrationOf(places.home, owner.id)) throw error;
  }
  const { database } = register(places.home, { ...owner, database: file });
  claimFile(locationNote(places.home, owner.id), `${recordedPath(places.home, database)}\n`);
  if (created && !isSameFile(database, file)) fs.rmSync(dirname(file), { recursive: true, force: true, maxRetries: 3 });
  return database;
}

function isSameFile(one: string, other: string): boolean {
  return fs.realpathSync.native(one) === fs.realpathSync.native(other);
}
