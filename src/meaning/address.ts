// How a home's helper is found. Each helper listens at a new random address, and names it in the home's address file.
// None of this is in the home, whose path may be too long for a socket, or on a file system that has none.
import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { unless } from './system-errors';

const WINDOWS = process.platform === 'win32';

/** TMPDIR is ignored, because an agent and an editor seldom agree on it. On Windows, each user has their own. */
export function addressFolder(): string {
  return WINDOWS ? join(tmpdir(), 'soul-helpers') : `/tmp/soul-helpers-${process.getuid?.()}`;
}

/** Throws if anybody else could write there, since they could then pose as the helper and read the texts. */
export function assertPrivate(folder: string): void {
  const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
  if (!stats || WINDOWS) return;
  if (!stats.isDirectory() || stats.uid !== process.getuid?.() || (stats.mode & 0o077) !== 0)
    throw new Error(`${folder} must be a folder that only you can open. Remove it, and Soul will make it again.`);
}

export function makeAddressFolder(): void {
  fs.mkdirSync(addressFolder(), { recursive: true, mode: 0o700 });
  assertPrivate(addressFolder());
}

/** The same for every spelling of a path, before and after the folder is made. */
function canonical(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync.native(path);
  return dirname(path) === path ? path : join(canonical(dirname(path)), basename(path));
}

export function addressFile(home: string): string {
  const hash = createHash('sha256').update(canonical(resolve(home)));
  return join(addressFolder(), hash.digest('hex').slice(0, 24));
}

export function newAddress(): string {
  return WINDOWS ? `\\\\.\\pipe\\soul-${randomUUID()}` : join(addressFolder(), `${randomUUID()}.sock`);
}

/** The text of a file of the address folder, if it is there. */
export function readNote(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  assertPrivate(dirname(file));
  return unless(['ENOENT'], () => fs.readFileSync(file, 'utf8'));
}

/** Names `address` in the file, unless the file exists. Of several helpers that try at once, one gets true. */
export function publish(file: string, address: string): boolean {
  const temporary = `${file}.${randomUUID()}.tmp`;
  fs.writeFileSync(temporary, address, { mode: 0o600 });
  try {
    fs.linkSync(temporary, file);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    fs.rmSync(temporary);
  }
}

/** Makes an address unreachable, and leaves the file alone if it names another by now. */
export function withdraw(file: string, address: string): void {
  if (readNote(file) === address) fs.rmSync(file, { force: true });
  if (dirname(address) === addressFolder()) fs.rmSync(address, { force: true });
}

/** Undefined when nobody listens there. */
export function dial(address: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket: Socket = connect({ path: address }, () => resolve(socket));
    socket.on('error', () => resolve(undefined));
  });
}
