// Runs the suite of real clients. They are installed first, and then run where the only network is loopback.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';

const PACKAGES = ['@openai/codex@0.177.3', '@google/gemini-cli@0.72.0'];

const cache = process.env.SOUL_BUILD_CACHE || envPaths('soul-memory', { suffix: '' }).cache;
export const CLIENTS_FOLDER = path.join(cache, `clients-${PACKAGES.map((each) => each.split('@')[2]).join('-')}`);

/** Goes before a command, to run it in a network namespace of its own. Whatever it leaves running ends with it. */
export const IN_NAMESPACE = [
  ...['unshare', '--map-root-user', '--net', '--pid', '--fork', '--kill-child', '--mount-proc'],
  ...['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'],
];

/** Why no such namespace can be made here, if none can. */
export function namespaceFault() {
  if (process.platform !== 'linux') return 'network namespaces exist only on Linux';
  const [command, ...args] = IN_NAMESPACE;
  const { status, error, stderr } = spawnSync(command, [...args, 'true'], { encoding: 'utf8' });
  return status === 0 ? undefined : (error?.message ?? stderr.trim());
}

export function installClients() {
  if (fs.existsSync(CLIENTS_FOLDER)) return;
  console.log(`Installing ${PACKAGES.join(' and ')} into ${CLIENTS_FOLDER} (500 MB)`);
  fs.mkdirSync(cache, { recursive: true });
  const scratch = fs.mkdtempSync(`${CLIENTS_FOLDER}.`);
  try {
    const args = ['install', '--prefix', scratch, '--ignore-scripts', '--no-audit', '--no-fund', ...PACKAGES];
    if (spawnSync('npm', args, { stdio: 'inherit' }).status !== 0)
      throw new Error('The clients could not be installed.');
    if (!fs.existsSync(CLIENTS_FOLDER)) fs.renameSync(scratch, CLIENTS_FOLDER);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
