import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import envPaths from 'env-paths';
import { unlessMissing } from '../files';

export const HOME_NAME = 'soul-memory';

/**
 * A path in a home under the XDG_DATA_HOME that a Snap or a Flatpak sets. No other program looks there, and a snap's
 * changes with each update. The groups are the user's folder, and the path inside that home.
 */
const SANDBOXED =
  /^(.*)\/(?:snap\/[^/]+\/(?:x?\d+|current)(?:\/[^/]+)*?|\.var\/app\/[^/]+\/data)\/soul-memory(?:\/(.*))?$/;

/** The folder for general memories, the registry, the backups and config.json. It is made by the first write. */
export function soulHome(env: NodeJS.ProcessEnv): string {
  const home = namedHome(env);
  const [, user, inside] = SANDBOXED.exec(home) ?? [];
  if (user === undefined || inside) return home;
  const outside = env.XDG_DATA_HOME_VSCODE_SNAP_ORIG || env.HOST_XDG_DATA_HOME;
  return join(outside || join(user, '.local', 'share'), HOME_NAME);
}

function namedHome(env: NodeJS.ProcessEnv): string {
  const chosen = env.SOUL_HOME?.trim();
  if (!chosen) return envPaths(HOME_NAME, { suffix: '' }).data;
  return /^~($|[\\/])/.test(chosen) ? join(homedir(), chosen.slice(1)) : resolve(chosen);
}

/** False for a home that SOUL_HOME chose, such as a script's or a test's, into which nothing may be moved unasked. */
export function isUsersOwn(env: NodeJS.ProcessEnv): boolean {
  return !env.SOUL_HOME?.trim() || SANDBOXED.test(namedHome(env));
}

/** Whether a process without this one's variables would find another home. */
export function isHomeMoved(env: NodeJS.ProcessEnv): boolean {
  if (process.platform !== 'linux') return Boolean(env.SOUL_HOME?.trim());
  return soulHome(env) !== join(homedir(), '.local', 'share', HOME_NAME);
}

/** A database's path as the home records it: relative if it is inside, so that the home can move. */
export function recordedPath(home: string, file: string): string {
  const inside = relative(home, file);
  return isAbsolute(inside) || inside.split(sep)[0] === '..' ? file : inside.split(sep).join('/');
}

/** The file that a record means. One that was made in a sandbox's home has moved with that home. */
export function recordedFile(home: string, recorded: string): string {
  return resolve(home, pathInSandboxedHome(recorded) ?? recorded);
}

export function pathInSandboxedHome(file: string): string | undefined {
  return SANDBOXED.exec(file)?.[2];
}

/** The user's own folder, which holds unrelated things and is nobody's project. */
export function isUserHome(folder: string): boolean {
  const real = (path: string): string => unlessMissing(() => realpathSync.native(path)) ?? path;
  return real(folder) === real(homedir());
}
