import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { Unzip, UnzipInflate, unzipSync } from 'fflate';
import { SoulError } from '../../core/errors';
import { MEMORY_TYPES } from '../../core/memory';
import { FILE_LIMITS, tooLarge } from '../limits';
import { unreadable } from '../reading';

/** The files of a soul that matter to an import, by their path in it. Nothing else is opened, `keys/` least of all. */
export type SoulFiles = Map<string, Uint8Array>;

export const PROFILE_FILE = 'memory/core.json';
export const LAYERS_FILE = 'memory/custom_layers.json';
const SINGLE_FILES = ['soul.json', 'manifest.json', PROFILE_FILE, LAYERS_FILE];
/** A built-in layer in one file, or any layer's entries for one domain. */
export const ENTRIES_FILE = new RegExp(
  `^memory/(?:(${MEMORY_TYPES.join('|')})\\.json|([^/]+)/([^/]+)/entries\\.json)$`,
);
const MAX_ZIP_ENTRIES = 200_000;
/** Deflate expands at most about a thousandfold, so one step cannot overshoot a limit by much. */
const STEP_BYTES = 16 * 1024;

function isWanted(name: string): boolean {
  return SINGLE_FILES.includes(name) || ENTRIES_FILE.test(name);
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

export function filesOfFolder(folder: string): SoulFiles {
  const isThere = (name: string): boolean => statSync(path.join(folder, name), { throwIfNoEntry: false }) !== undefined;
  const foldersIn = (name: string): string[] =>
    readdirSync(path.join(folder, name), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map((entry) => `${name}/${entry.name}`);
  const domains = isThere('soul.json') && isThere('memory') ? foldersIn('memory').flatMap(foldersIn) : [];
  const entries = [
    ...MEMORY_TYPES.map((type) => `memory/${type}.json`),
    ...domains.map((each) => `${each}/entries.json`),
  ];

  const files: SoulFiles = new Map();
  let size = 0;
  for (const name of [...SINGLE_FILES, ...entries].filter(isThere)) {
    const stats = statSync(path.join(folder, name));
    if ((size += stats.size) > FILE_LIMITS.bytes) throw tooLarge('Its files are', FILE_LIMITS.bytes);
    checkSize(name, stats.size);
    if (stats.isFile()) files.set(name, readFileSync(path.join(folder, name)));
  }
  return files;
}

export function filesOfZip(zip: Uint8Array): SoulFiles {
  if (!isZip(zip)) throw unreadable('It is not a zip archive, which a .soul file is.');
  try {
    const sizes = declaredSizes(zip);
    // Zipping a soul's folder puts that folder's name before every path.
    const [root = ''] = [...sizes.keys()]
      .flatMap((name) => /^((?:[^/]+\/)?)soul\.json(?:\.enc)?$/.exec(name)?.[1] ?? [])
      .sort();
    const wanted = [...sizes].filter(([name]) => name.startsWith(root) && isWanted(name.slice(root.length)));
    for (const [name, size] of wanted) checkSize(name, size);
    return new Map([...unpack(zip, new Map(wanted))].map(([name, bytes]) => [name.slice(root.length), bytes]));
  } catch (error) {
    throw error instanceof SoulError ? error : damaged();
  }
}

function checkSize(name: string, size: number): void {
  if (size > FILE_LIMITS.json.bytes) throw tooLarge(`${name} is`, FILE_LIMITS.json.bytes, 'one JSON value');
}

function damaged(): SoulError {
  return unreadable('The zip archive is cut short, damaged or locked with a password.');
}

function slashed(name: string): string {
  return name.replaceAll('\\', '/').replace(/^\.\//, '');
}

function declaredSizes(zip: Uint8Array): Map<string, number> {
  const sizes = new Map<string, number>();
  let [count, total] = [0, 0];
  unzipSync(zip, {
    filter: ({ name, originalSize }) => {
      if (++count > MAX_ZIP_ENTRIES) throw unreadable('The zip archive holds too many files to be a soul.');
      if ((total += originalSize) > FILE_LIMITS.bytes) throw tooLarge('Unpacked, it is', FILE_LIMITS.bytes);
      sizes.set(slashed(name), originalSize);
      return false;
    },
  });
  return sizes;
}

/** Unpacks in steps, since an archive can declare a smaller size than it holds. */
function unpack(zip: Uint8Array, sizes: Map<string, number>): SoulFiles {
  const files: SoulFiles = new Map();
  const started = new Set<string>();
  const unzip = new Unzip((file) => {
    const name = slashed(file.name);
    const size = sizes.get(name);
    if (size === undefined) return;
    if (started.has(name)) throw damaged();
    started.add(name);
    const bytes = new Uint8Array(size);
    let filled = 0;
    file.ondata = (error, chunk, isLast) => {
      if (error) throw error;
      if (filled + chunk.length > size)
        throw unreadable(`${name} unpacks past the size that the archive gives for it.`);
      bytes.set(chunk, filled);
      filled += chunk.length;
      if (isLast && filled === size) files.set(name, bytes);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < zip.length; at += STEP_BYTES) {
    unzip.push(zip.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= zip.length);
  }
  if (files.size < sizes.size) throw damaged();
  return files;
}
