import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { DamagedFile } from '../errors';
import { claimFile, namesIn, readText, replaceFile } from '../files';
import { recordedFile, recordedPath } from './home';

// The registry is a folder of small files, each created or replaced in one step, so it needs no lock:
// `stores/<id>.json` says where a database is, and `names/<hash>` gives the project of a folder or a remote.
// `checkouts/<id>/<hash>` names a folder that has used a project, and `splits/<id>.json` is a split that is under way.

export const GENERAL_ID = 'general';

export interface Registration {
  id: string;
  name: string;
  /** Where the project was last seen. Null for the general store. */
  root: string | null;
  /** Tells that folder from a later one at the same path. */
  rootMark?: string | null;
  origin: string | null;
  database: string;
}

function registryFolder(home: string): string {
  return join(home, 'registry');
}

export function registrationFile(home: string, id: string): string {
  return join(registryFolder(home), 'stores', `${id}.json`);
}

export function registrationOf(home: string, id: string): Registration | null {
  const file = registrationFile(home, id);
  const text = readText(file);
  if (text === null) return null;
  const registration = parse(home, text);
  if (!registration) throw new DamagedFile(file, 'is damaged');
  return registration;
}

/** Every project with a readable entry. A damaged entry is reported to those who open that project. */
export function registeredProjects(home: string): Registration[] {
  return namesIn(join(registryFolder(home), 'stores'))
    .filter((name) => /^[0-9a-f]{12}\.json$/.test(name))
    .flatMap((name) => readableRegistration(home, basename(name, '.json')) ?? []);
}

export function readableRegistration(home: string, id: string): Registration | null {
  return parse(home, readText(registrationFile(home, id)) ?? '');
}

/** Gives the entry that stands, which is another process's if that one came first. */
export function register(home: string, registration: Registration): Registration {
  const won = claimFile(registrationFile(home, registration.id), serialize(home, registration));
  return (!won && registrationOf(home, registration.id)) || registration;
}

export function updateRegistration(home: string, registration: Registration): void {
  replaceFile(registrationFile(home, registration.id), serialize(home, registration));
}

export function nameFile(home: string, kind: 'folder' | 'origin', name: string): string {
  return join(registryFolder(home), 'names', hashOf(`${kind} ${name}`));
}

export function checkoutsFolder(home: string, id: string): string {
  return join(registryFolder(home), 'checkouts', id);
}

export function checkoutFile(home: string, id: string, root: string): string {
  return join(checkoutsFolder(home, id), hashOf(root));
}

export function splitFile(home: string, id: string): string {
  return join(registryFolder(home), 'splits', `${id}.json`);
}

function hashOf(name: string): string {
  return createHash('sha256').update(name).digest('hex').slice(0, 32);
}

/** The project id in a name file or in a git directory. Anything else there could lead outside the home. */
export function idIn(file: string): string | null {
  if (!fs.existsSync(file)) return null;
  const id = readText(file)?.trim();
  if (id === undefined || /^[0-9a-f]{12}$/.test(id)) return id ?? null;
  throw new DamagedFile(file, 'should hold a project id, and does not');
}

/**
 * The path is absolute, because version 0.1 would look for a relative one in its working folder, miss the store, and
 * make a second one on repair. With the home of that time beside it, the path can follow a home that has moved.
 */
function serialize(home: string, registration: Registration): string {
  return `${JSON.stringify({ ...registration, home }, null, 2)}\n`;
}

function parse(home: string, text: string): Registration | null {
  try {
    const { home: then, ...entry } = JSON.parse(text) as Partial<Registration> & { home?: unknown };
    if (typeof entry.id !== 'string' || typeof entry.database !== 'string') return null;
    const recorded = typeof then === 'string' ? recordedPath(then, entry.database) : entry.database;
    return { ...(entry as Registration), database: recordedFile(home, recorded) };
  } catch {
    return null;
  }
}
