// Soul 0.1 made its home inside a Snap's or a Flatpak's own data folder. This brings such a home into the real one.
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { homedir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { claimFile, errorCode, explainingIo, makeFolder, namesIn, randomId, readText, unlessMissing } from '../files';
import { backupFolder, backupsIn } from '../recovery/backups';
import { HOME_NAME, isUsersOwn, pathInSandboxedHome } from './home';
import {
  GENERAL_ID,
  readableRegistration,
  register,
  registeredProjects,
  registrationFile,
  type Registration,
} from './registry';

const ABANDONED_MS = 60_000;

const lockOf = (home: string): string => `${home}.moving`;
const waitingRoom = (home: string): string => join(home, 'earlier');

/** Moves the sandboxes' homes out: to be the home if there is none, and otherwise into it, where they wait to be joined. */
export async function moveSandboxedHomes(home: string, env: NodeJS.ProcessEnv): Promise<void> {
  if (process.platform !== 'linux' || !isUsersOwn(env)) return;
  const find = (): string[][] => sandboxedHomes(env.HOME || homedir());
  if (find().flat().length === 0 && !fs.existsSync(lockOf(home))) return;
  await inTurn(home, () => {
    for (const [newest, ...copies] of find()) {
      if (newest) explainingIo(`move ${newest} to ${home}`, () => moveHome(newest, copies, home));
    }
  });
}

function moveHome(newest: string, copies: string[], home: string): void {
  const outdated = takeLiveDatabases(newest);
  // Snap copies the home at each update. An older copy would bring back what has been deleted since.
  for (const copy of copies) fs.renameSync(copy, `${copy}.before-move`);
  const target = fs.existsSync(home) ? join(waitingRoom(home), randomId()) : home;
  makeFolder(dirname(target));
  fs.renameSync(newest, target);
  for (const { id } of outdated) setCopyAside(target, home, id);
}

/** An editor and its agents start together, and only one of them may move a home at a time. */
export async function inTurn(home: string, work: () => void | Promise<void>): Promise<void> {
  const lock = lockOf(home);
  while (!explainingIo(`write ${lock}`, () => claimFile(lock, ''))) {
    const since = unlessMissing(() => fs.statSync(lock).mtimeMs);
    if (since !== null && Math.abs(Date.now() - since) > ABANDONED_MS) fs.rmSync(lock, { force: true });
    await sleep(20);
  }
  try {
    await work();
  } finally {
    fs.rmSync(lock, { force: true });
  }
}

/** The homes that have been moved in, and not yet joined. */
export function waitingHomes(home: string): string[] {
  const folders = namesIn(waitingRoom(home)).map((name) => join(waitingRoom(home), name));
  return folders.filter((folder) => fs.existsSync(join(folder, 'registry')));
}

/** Makes a store that the home lacks its own, with its history. The database stays where it is. */
export function adoptStore(earlier: string, home: string, store: Registration): void {
  makeFolder(dirname(backupFolder(home, store.id)));
  unlessMissing(() => fs.renameSync(backupFolder(earlier, store.id), backupFolder(home, store.id)));
  fs.rmSync(join(backupFolder(home, store.id), 'database.txt'), { force: true });
  register(home, store);
  fs.rmSync(registrationFile(earlier, store.id), { force: true });
}

/** For a store whose memories are all in another now. A purge could not reach its files. */
export function dropStore(earlier: string, store: Registration, { keepsDatabase }: { keepsDatabase: boolean }): void {
  fs.rmSync(registrationFile(earlier, store.id), { force: true });
  const folders = [backupFolder(earlier, store.id), ...(keepsDatabase ? [] : [dirname(store.database)])];
  for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
}

/** Once its stores are dealt with: takes the settings and the names of projects that the home lacks. */
export function closeEarlierHome(earlier: string, home: string): void {
  const names = unlessMissing(() => fs.readdirSync(join(earlier, 'registry'), { recursive: true, encoding: 'utf8' }));
  for (const path of ['config.json', ...(names ?? []).map((name) => join('registry', name))]) {
    const file = join(earlier, path);
    if (unlessMissing(() => fs.statSync(file))?.isFile()) claimFile(join(home, path), fs.readFileSync(file));
  }
  for (const name of ['registry', 'vectors']) fs.rmSync(join(earlier, name), { recursive: true, force: true });
}

/** For each sandboxed program, its homes, newest first. */
function sandboxedHomes(userFolder: string): string[][] {
  const inside = (folder: string): string[] => readableNamesIn(folder).map((name) => join(folder, name));
  const snaps = inside(join(userFolder, 'snap')).map((snap) =>
    inside(snap)
      .filter((revision) => /^x?\d+$/.test(basename(revision)))
      .sort((one, other) => other.length - one.length || (other > one ? 1 : -1))
      .map((revision) => join(revision, '.local', 'share', HOME_NAME)),
  );
  const flatpaks = inside(join(userFolder, '.var', 'app')).map((app) => [join(app, 'data', HOME_NAME)]);
  // One that is a link leads to a home that the user has chosen.
  const isFolder = (home: string): boolean => fs.existsSync(home) && fs.lstatSync(home).isDirectory();
  return [...snaps, ...flatpaks].map((homes) => homes.filter(isFolder));
}

/** These folders are other programs', and one that cannot be read must not stop Soul. */
function readableNamesIn(folder: string): string[] {
  try {
    return fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  } catch (error) {
    if (errorCode(error)) return [];
    throw error;
  }
}

/**
 * The registry held absolute paths, so writes went on in the revision in which a store was made, and not in the copy.
 * Gives the stores of which that revision has been deleted.
 */
function takeLiveDatabases(home: string): Registration[] {
  return storesIn(home).filter((store) => {
    const { database: live } = JSON.parse(readText(registrationFile(home, store.id))!) as Registration;
    if (!pathInSandboxedHome(live)) return false;
    if (!fs.existsSync(live)) return fs.existsSync(store.database);
    const copy = dirname(store.database);
    if (unlessMissing(() => fs.realpathSync(copy)) === fs.realpathSync(dirname(live))) return false;
    fs.rmSync(copy, { recursive: true, force: true });
    makeFolder(dirname(copy));
    fs.renameSync(dirname(live), copy);
    return false;
  });
}

/** Either the backups or the copy may be ahead. The store comes back from the first, and the second is joined with it. */
function setCopyAside(moved: string, home: string, id: string): void {
  if (backupsIn(backupFolder(moved, id)).length === 0) return;
  const store = readableRegistration(moved, id)!;
  const aside = join(waitingRoom(home), randomId());
  makeFolder(aside);
  register(aside, { ...store, database: join(aside, id, basename(store.database)) });
  fs.renameSync(dirname(store.database), join(aside, id));
}

/** The general one first. */
export function storesIn(home: string): Registration[] {
  return [readableRegistration(home, GENERAL_ID) ?? [], registeredProjects(home)].flat();
}
