import * as fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import { env, InferenceSession } from 'onnxruntime-web';
import { damageMessage, installedFile, readManifest, type InstalledFile } from '../installation';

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
  const session = await InferenceSession.create(readChecked(dist, name), { graphOptimizationLevel: 'all' });
  env.wasm.wasmBinary = undefined;
  return session;
}
