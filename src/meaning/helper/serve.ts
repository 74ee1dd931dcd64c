import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { addressFile, dial, makeAddressFolder, newAddress, publish, readNote, withdraw } from '../address';
import { installedAt } from '../installation';
import { DIALECT, HEARTBEAT_MS, lineReader, type HelperStatus, type Reply, type Request } from '../protocol';
import { Queue, type Job } from './queue';
import { startModels } from './runner';

const IDLE_MS = 10 * 60_000;
/** A home that does not exist yet may be about to get its first memory. */
const IDLE_WITHOUT_HOME_MS = 10_000;
const OTHER_VERSION = 'The helper process belongs to another version of Soul. Update each copy, and restart it.';

/** Makes this process the helper of a home, until it is no longer wanted. It never writes in the home. */
export async function serve(home: string, dist: string, idleMs = IDLE_MS): Promise<void> {
  const installed = installedAt(dist);
  const file = addressFile(home);
  const address = newAddress();
  const waiting = new Set<Socket>();
  let perform: ReturnType<typeof startModels> | undefined;
  const models = (): ReturnType<typeof startModels> => (perform ??= startModels(dist));
  const queue = new Queue((task) => models()(task));
  let lastUsed = Date.now();
  let hadHome = existsSync(home);

  function answer(socket: Socket, request: Request): void {
    const send = (reply: Reply, isLast = true): void =>
      void socket[isLast ? 'end' : 'write'](`${JSON.stringify(reply)}\n`);
    if ('status' in request) return send({ status: statusOf(queue) });
    // Only a later installation replaces the helper, so two of them cannot take turns at it.
    if (request.installedAt > installed || installedAt(dist) !== installed) process.exit();
    if (request.dialect !== DIALECT) return send({ error: OTHER_VERSION });
    const job: Job = { tasks: request.tasks, background: request.background, deliver: send };
    waiting.add(socket);
    hadHome ||= existsSync(home);
    socket.on('close', () => {
      queue.cancel(job);
      waiting.delete(socket);
      lastUsed = Date.now();
    });
    queue.add(job);
  }

  function isWanted(): boolean {
    const hasHome = existsSync(home);
    hadHome ||= hasHome;
    if (readNote(file) !== address || installedAt(dist) !== installed) return false;
    if (waiting.size > 0) return true;
    const idle = Date.now() - lastUsed;
    return hasHome ? idle < idleMs : !hadHome && idle < IDLE_WITHOUT_HOME_MS;
  }

  makeAddressFolder();
  const server = createServer((socket) => {
    socket.setEncoding('utf8').on('error', () => socket.destroy());
    socket.on(
      'data',
      lineReader((line) => {
        const request = parseRequest(line);
        if (request && !waiting.has(socket)) answer(socket, request);
        else socket.destroy();
      }),
    );
  });
  await once(server.listen({ path: address }), 'listening');
  if (process.platform !== 'win32') chmodSync(address, 0o600);
  process.on('exit', () => withdraw(file, address));
  process.on('SIGTERM', () => process.exit());
  if (!(await claim(file, address))) process.exit();

  models();
  setInterval(() => {
    if (!isWanted()) process.exit();
    for (const socket of waiting) if (socket.writable) socket.write('\n');
  }, HEARTBEAT_MS);
}

/** False when another helper runs. The address of one that was killed is taken over. */
async function claim(file: string, address: string): Promise<boolean> {
  while (!publish(file, address)) {
    const other = readNote(file);
    if (other === undefined) continue;
    if (other && (await dial(other))) return false;
    withdraw(file, other);
  }
  return true;
}

function parseRequest(line: string): Request | undefined {
  try {
    const request = JSON.parse(line) as Request;
    return 'status' in request || 'installedAt' in request ? request : undefined;
  } catch {
    return undefined;
  }
}

function statusOf({ done, waiting }: Queue): HelperStatus {
  const memoryBytes = process.memoryUsage.rss();
  const peakMemoryBytes = Math.max(memoryBytes, process.resourceUsage().maxRSS * 1024);
  return { pid: process.pid, memoryBytes, peakMemoryBytes, done, waiting };
}
