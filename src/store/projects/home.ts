import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** The folder for general memories, the registry, the backups and config.json. It is made by the first write. */
export function soulHome(env: NodeJS.ProcessEnv): string {
  const chosen = env.SOUL_HOME?.trim();
  if (!chosen) return envPaths('soul-memory', { suffix: '' }).data;
  return /^~($|[\\/])/.test(chosen) ? join(homedir(), chosen.slice(1)) : resolve(chosen);
}
