import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

/** The checkout. The host suite runs from a bundle somewhere else, so it is told. */
export const ROOT = process.env.SOUL_TEST_ROOT ?? path.resolve(__dirname, '../../..');
export const OUT = path.join(ROOT, 'out');

/** A hash of all that goes into the package. The command's code cache is made by running it, and is not packed. */
function contentHash() {
  const inFolder = (folder: string) =>
    fs
      .readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' })
      .map((name) => path.join(folder, name));
  const names = [...fs.readdirSync(ROOT), ...inFolder('dist'), ...inFolder('media')].sort();
  const hash = createHash('sha1');
  for (const name of names.filter((name) => !/\.(cache|vsix|tgz)$/.test(name))) {
    const file = path.join(ROOT, name);
    if (fs.statSync(file).isFile()) hash.update(name).update(fs.readFileSync(file));
  }
  return hash.digest('hex');
}

/** Packs what is in dist/ now, as `npm run package` does. Packing the models is slow, so an equal package is kept. */
export function packageExtension(packagePath: string) {
  const [hashFile, hash] = [`${packagePath}.hash`, contentHash()];
  if ([packagePath, hashFile].every(fs.existsSync) && fs.readFileSync(hashFile, 'utf8') === hash) return packagePath;
  fs.rmSync(hashFile, { force: true });
  fs.mkdirSync(path.dirname(packagePath), { recursive: true });
  const command = `npm run --silent --ignore-scripts package -- --out "${packagePath}"`;
  const { status, stdout, stderr } = spawnSync(command, { cwd: ROOT, shell: true, encoding: 'utf8' });
  if (status !== 0) throw new Error(`The extension could not be packaged:\n${stdout}${stderr}`);
  fs.writeFileSync(hashFile, hash);
  return packagePath;
}
