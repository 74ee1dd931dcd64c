// The start of dist/cli.js. Compiling the bundle is a third of a one-shot command's time, so the bundle is held as
// text, and V8's compiled form of it is kept in a file beside this one. Node 20 has no such cache of its own.
import { accessSync, constants, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachedDataVersionTag, setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

/** Set by the build: `cli/main.ts` with all that it imports, as a function, and a hash of that text. */
declare const PROGRAM: string;
declare const PROGRAM_HASH: string;

const CHECKSUM_BYTES = 4;
/** An agent's first hooks are at its start, on a prompt and after a file. */
const LEARNING_RUNS = 3;

interface Cache {
  code: Buffer;
  /** How many runs have added to it. */
  runs: number;
}

// A hook runs at an agent's every step and needs a fraction of the code, so it has a smaller cache of its own.
const isHook = process.argv[2] === 'hook';
const cacheFile = join(__dirname, `${PROGRAM_HASH}-${cachedDataVersionTag()}${isHook ? '-hook' : ''}.cache`);

/** V8 refuses a cache that does not suit it, but does not check one for damage. */
function readCache(): Cache | undefined {
  const bytes = unlessRefused(() => readFileSync(cacheFile));
  if (!bytes || bytes.length <= CHECKSUM_BYTES) return undefined;
  const data = bytes.subarray(0, -CHECKSUM_BYTES);
  return bytes.readUInt32BE(data.length) === crc32(data)
    ? { code: data.subarray(0, -1), runs: data.at(-1)! }
    : undefined;
}

function writeCache(script: Script, runs: number): void {
  const data = Buffer.concat([script.createCachedData(), Buffer.of(runs)]);
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(data));
  const temporary = `${cacheFile}.${process.pid}.cache`;
  try {
    writeFileSync(temporary, Buffer.concat([data, checksum]), { mode: 0o644 });
    renameSync(temporary, cacheFile);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Compiles every function now, where V8 would wait for its first call, so that the cache serves every command. */
function compileWhole(): Script {
  setFlagsFromString('--no-lazy');
  const script = new Script(PROGRAM, { filename: __filename });
  setFlagsFromString('--lazy');
  unlessRefused(() => writeCache(script, 1));
  return script;
}

function canWrite(): boolean {
  const check = (): boolean => (accessSync(__dirname, constants.W_OK), true);
  return unlessRefused(check) ?? false;
}

/** Without the cache, as in a read-only installation, the command only starts more slowly. */
function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && 'syscall' in error) return undefined;
    throw error;
  }
}

const cache = readCache();
const runs = cache?.runs ?? 0;
const isLearning = isHook && runs < LEARNING_RUNS && canWrite();
const script =
  !cache && !isHook && canWrite()
    ? compileWhole()
    : new Script(PROGRAM, { filename: __filename, cachedData: cache?.code });
if (isLearning) process.once('exit', () => unlessRefused(() => writeCache(script, runs + 1)));
(script.runInThisContext() as (...scope: unknown[]) => void)(require, __dirname, __filename, isLearning);
