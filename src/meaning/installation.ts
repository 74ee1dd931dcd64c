// The files that the build puts in dist/ for the helper, and the checks that they are whole.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const MODEL_FILES = [
  'embedder.onnx',
  'embedder.tokenizer.json',
  'judge.onnx',
  'judge.words',
  'judge.tokenizer.json',
] as const;
export const RUNTIME_FILES = ['ort-wasm-simd-threaded.wasm', 'ort-wasm-simd-threaded.mjs'] as const;
export const MANIFEST = 'manifest.json';

export type ModelFile = (typeof MODEL_FILES)[number];
export type InstalledFile = ModelFile | (typeof RUNTIME_FILES)[number];
export type Manifest = Record<string, { bytes: number; crc32: number }>;

/** Every bundle is in dist/. From source, the last build is used. */
export const DIST = __filename.endsWith('.ts') ? join(__dirname, '..', '..', 'dist') : __dirname;

export function helperScript(dist: string): string {
  return join(dist, 'helper.js');
}

export function installedFile(dist: string, name: InstalledFile | typeof MANIFEST): string {
  return join(dist, 'meaning', name);
}

/** When this copy of Soul was installed or built, or 0 once it has been removed. */
export function installedAt(dist: string): number {
  return statSync(helperScript(dist), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function readManifest(dist: string): Manifest {
  return JSON.parse(readFileSync(installedFile(dist, MANIFEST), 'utf8')) as Manifest;
}

export function damageMessage(file: string, state: 'missing' | 'damaged'): string {
  return `${file} is ${state}. Install Soul again.`;
}

/** What is wrong with the files, judged by their sizes alone. The helper also checks their contents as it loads them. */
export function installationFault(dist = DIST): string | undefined {
  if (installedAt(dist) === 0) return damageMessage(helperScript(dist), 'missing');
  let manifest: Manifest;
  try {
    manifest = readManifest(dist);
  } catch (error) {
    return damageMessage(installedFile(dist, MANIFEST), error instanceof SyntaxError ? 'damaged' : 'missing');
  }
  for (const name of [...MODEL_FILES, ...RUNTIME_FILES]) {
    const file = installedFile(dist, name);
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size !== manifest[name]?.bytes) return damageMessage(file, size === undefined ? 'missing' : 'damaged');
  }
  return undefined;
}
