import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import { env, InferenceSession } from 'onnxruntime-web';
import { damageMessage, installedFile, readManifest, type InstalledFile } from '../installation';

const OPTIONS: InferenceSession.SessionOptions = {
  graphOptimizationLevel: 'all',
  // Lets the runtime turn rounded constants into floats once, as it loads, instead of on every run.
  extra: { session: { disable_quant_qdq: '1' } },
};

/** A damaged model may well load, and then gives wrong answers without a sign. */
function assertIntact(dist: string, name: InstalledFile, checksum: number): void {
  if (checksum !== readManifest(dist)[name]?.crc32)
    throw new Error(damageMessage(installedFile(dist, name), 'damaged'));
}

export function readChecked(dist: string, name: InstalledFile): Buffer {
  const bytes = fs.readFileSync(installedFile(dist, name));
  assertIntact(dist, name, crc32(bytes));
  return bytes;
}

/** Opens a file that is too large to hold. */
export function openChecked(dist: string, name: InstalledFile): number {
  const fd = fs.openSync(installedFile(dist, name), 'r');
  const chunk = Buffer.alloc(2 ** 20);
  let checksum = 0;
  for (let read; (read = fs.readSync(fd, chunk)) > 0;) checksum = crc32(chunk.subarray(0, read), checksum);
  assertIntact(dist, name, checksum);
  return fd;
}

export async function openSession(dist: string, name: InstalledFile): Promise<InferenceSession> {
  if (!env.wasm.wasmPaths) {
    readChecked(dist, 'ort-wasm-simd-threaded.mjs');
    env.wasm.wasmBinary = readChecked(dist, 'ort-wasm-simd-threaded.wasm');
    env.wasm.wasmPaths = { mjs: pathToFileURL(installedFile(dist, 'ort-wasm-simd-threaded.mjs')).href };
    env.wasm.numThreads = 1;
  }
  globalThis.gc?.();
  const session = await InferenceSession.create(readChecked(dist, name), OPTIONS);
  env.wasm.wasmBinary = undefined;
  globalThis.gc?.();
  return session;
}
