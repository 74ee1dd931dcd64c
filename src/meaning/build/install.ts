// The part of the build that fills dist/meaning/. Converted models are cached for the user, outside any checkout.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import envPaths from 'env-paths';
import { MANIFEST, MODEL_FILES, RUNTIME_FILES, type Manifest } from '../installation';
import { convertModels } from './convert';
import { licences } from './licences';

/** The files that decide what the conversion makes. A change to one of them converts again. */
const RECIPE = [
  'sources.ts',
  'convert.ts',
  'graph.ts',
  'judge-graph.ts',
  'judge-distances.ts',
  'weights.ts',
  '../shapes.ts',
];

export async function installModels(target: string, env = process.env): Promise<void> {
  const cache = env.SOUL_BUILD_CACHE || envPaths('soul-memory', { suffix: '' }).cache;
  const recipe = createHash('sha256');
  for (const file of RECIPE) recipe.update(fs.readFileSync(join(__dirname, file)));
  const converted = join(cache, `models-${recipe.digest('hex').slice(0, 16)}`);
  const manifest = intactManifest(converted) ?? (await convertInto(converted, join(cache, 'downloads'), env));

  fs.mkdirSync(target, { recursive: true });
  for (const name of MODEL_FILES) linkOrCopy(join(converted, name), join(target, name));
  for (const name of RUNTIME_FILES) {
    const bytes = fs.readFileSync(require.resolve(`onnxruntime-web/${name}`));
    fs.writeFileSync(join(target, name), bytes);
    manifest[name] = describe(bytes);
  }
  fs.writeFileSync(join(target, MANIFEST), JSON.stringify(manifest));
  fs.writeFileSync(join(target, 'LICENSES.txt'), licences());
}

function describe(bytes: Uint8Array): Manifest[string] {
  return { bytes: bytes.length, crc32: crc32(bytes) };
}

function intactManifest(folder: string): Manifest | undefined {
  if (![MANIFEST, ...MODEL_FILES].every((name) => fs.existsSync(join(folder, name)))) return undefined;
  const manifest = Object.fromEntries(MODEL_FILES.map((name) => [name, describe(fs.readFileSync(join(folder, name)))]));
  return JSON.stringify(manifest) === fs.readFileSync(join(folder, MANIFEST), 'utf8') ? manifest : undefined;
}

/** Builds that run at once write the same bytes, and each file appears whole, so they need no lock. */
async function convertInto(folder: string, downloads: string, env: NodeJS.ProcessEnv): Promise<Manifest> {
  const files = await convertModels({ folder: downloads, env, report: (progress) => console.error(progress) });
  const manifest = Object.fromEntries(MODEL_FILES.map((name) => [name, describe(files[name])]));
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries({ ...files, [MANIFEST]: JSON.stringify(manifest) })) {
    const temporary = join(folder, `${name}.${process.pid}.tmp`);
    fs.writeFileSync(temporary, content);
    fs.renameSync(temporary, join(folder, name));
  }
  return manifest;
}

/** A link needs both names on one file system, and one that has links. */
function linkOrCopy(source: string, target: string): void {
  fs.rmSync(target, { force: true });
  try {
    fs.linkSync(source, target);
  } catch {
    fs.copyFileSync(source, target);
  }
}
