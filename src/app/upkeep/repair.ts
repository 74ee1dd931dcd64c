import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { backUp, damagedBackups } from '../../store/recovery/backups';
import { DamagedFile } from '../../store/errors';
import { explainingIo, makeFolder } from '../../store/files';
import { possibleDatabases, unregisteredDatabase, type Owner } from '../../store/projects/location';
import { GENERAL_ID, readableRegistration, registrationFile, updateRegistration } from '../../store/projects/registry';
import { rebuildStore, type Recovery } from '../../store/recovery/rebuild';
import { setAside } from '../../store/recovery/set-aside';
import { doctor, type DoctorReport } from './doctor';
import type { Soul } from '../session';

/** Each attempt that fails was overtaken by another repair, which is then waited for. */
const MAX_REBUILDS = 10;

export interface RepairReport extends DoctorReport {
  repair: Recovery;
}

/** Sets damaged files aside and recovers what the backups and logs hold. A sound store is left as it is. */
export function repair(soul: Soul): RepairReport {
  const recovery: Recovery = { done: [], lost: [], setAside: [] };
  explainingIo('repair the store', () => {
    soul.close();
    repairLookup(soul, recovery);
    for (const owner of soul.scopes.flatMap((scope) => soul.ownerOf(scope) ?? [])) repairStore(soul, owner, recovery);
  });
  return { ...doctor(soul), repair: recovery };
}

/** A file that should name the folder's project is made anew from the registry, once it is out of the way. */
function repairLookup(soul: Soul, recovery: Recovery): void {
  for (let fault; (fault = faultIn(() => soul.project()));) {
    recovery.setAside.push(...setAside(soul.places.home, GENERAL_ID, [fault.file]));
    fs.rmSync(fault.file, { force: true });
    recovery.done.push(`Removed ${fault.file}. If memories are missing here, link the folder to its project again.`);
  }
}

function repairStore(soul: Soul, owner: Owner, recovery: Recovery): void {
  const { home } = soul.places;
  const fault = (): DamagedFile | null => faultIn(() => soul.storeOf(owner)?.read(() => null));
  const file = fault() && registerAgain(soul, owner, recovery);
  let isRebuilt = false;
  for (let attempts = 0; file && attempts < MAX_REBUILDS && fault(); attempts++) {
    const rebuilt = rebuildStore(soul.format, { home, id: owner.id, file });
    if (!rebuilt) continue;
    isRebuilt = true;
    recovery.done.push(`Rebuilt ${file}.`, ...rebuilt.done);
    recovery.lost.push(...rebuilt.lost);
    recovery.setAside.push(...rebuilt.setAside);
  }

  const backedUp = soul.storeOf(owner);
  // A store of a newer schema throws here. It is not damaged, and its backups are no business of this release.
  if (!backedUp?.read(() => true)) return;
  const damaged = damagedBackups(soul.format, backedUp.backups);
  recovery.setAside.push(...setAside(home, owner.id, damaged));
  for (const backup of damaged) fs.rmSync(backup, { force: true });
  if (damaged.length > 0) {
    backUp(backedUp.backups, backedUp.store);
    recovery.done.push('Replaced the damaged backups with a new one.');
  } else if (isRebuilt) backedUp.rest();
}

/** Gives the place for the database: the registered one, unless the entry is lost or its folder cannot be made. */
function registerAgain(soul: Soul, owner: Owner, recovery: Recovery): string {
  const { places } = soul;
  const known = readableRegistration(places.home, owner.id);
  if (known && canMake(dirname(known.database))) return known.database;
  const entry = registrationFile(places.home, owner.id);
  // The home, and not this window's storage, so that two repairs at once choose the same place.
  const database =
    unregisteredDatabase(places, owner.id) ?? possibleDatabases({ ...places, storage: null }, owner.id)[0];
  recovery.setAside.push(...setAside(places.home, owner.id, [entry]));
  updateRegistration(places.home, { ...owner, database });
  recovery.done.push(`Registered ${database}.`);
  return database;
}

function canMake(folder: string): boolean {
  try {
    makeFolder(folder);
    return true;
  } catch {
    return false;
  }
}

function faultIn(work: () => unknown): DamagedFile | null {
  try {
    work();
    return null;
  } catch (error) {
    if (error instanceof DamagedFile) return error;
    throw error;
  }
}
