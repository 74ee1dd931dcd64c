import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, useSandbox } from './support/soul';

describe('the compiled-code cache', () => {
  const here = useSandbox();
  let dist: string;
  const observe = () =>
    execFileSync(process.execPath, [path.join(dist, 'cli.js'), 'observe', here.box.folder, 'Größe ≥ 日本語'], {
      env: here.box.env,
      encoding: 'utf8',
    });
  const caches = () =>
    fs
      .readdirSync(dist)
      .filter((name) => name.endsWith('.cache'))
      .map((name) => path.join(dist, name));

  beforeEach(() => {
    dist = here.box.mkdir('dist');
    for (const name of ['cli.js', 'sql-wasm.wasm']) fs.copyFileSync(path.join(CLI, '..', name), path.join(dist, name));
    assert.match(observe(), /^CREATED/);
  });

  it('is written once, and holds nothing of the user’s', () => {
    const [cache, ...others] = caches();
    const { mtimeMs } = fs.statSync(cache);
    assert.match(observe(), /^SKIPPED/);
    assert.deepEqual(
      [others, fs.statSync(cache).mtimeMs, fs.readFileSync(cache).includes(here.box.folder)],
      [[], mtimeMs, false],
    );
  });

  it('is a smaller one for the hook, which its first runs fill', () => {
    const input = JSON.stringify({ hook_event_name: 'SessionStart', cwd: here.box.folder });
    const hook = () =>
      execFileSync(process.execPath, [path.join(dist, 'cli.js'), 'hook', '--client=codex'], {
        env: here.box.env,
        input,
      });
    const [whole] = caches();
    for (let run = 0; run < 3; run++) hook();
    const own = caches().find((cache) => cache !== whole)!;
    const { size, mtimeMs } = fs.statSync(own);
    assert.match(String(hook()), /Größe ≥ 日本語/);
    assert.ok(size < fs.statSync(whole).size / 2 && !fs.readFileSync(own).includes(here.box.folder));
    assert.equal(fs.statSync(own).mtimeMs, mtimeMs);
  });

  it('is replaced when it is damaged', () => {
    const [cache] = caches();
    const damaged = fs.readFileSync(cache).fill(0xff, 1000, 500_000);
    fs.writeFileSync(cache, damaged);
    assert.match(observe(), /^SKIPPED/);
    assert.ok(!fs.readFileSync(cache).equals(damaged));
  });

  it('is done without when it cannot be written', () => {
    const [cache] = caches();
    fs.rmSync(cache);
    fs.mkdirSync(cache);
    assert.match(observe(), /^SKIPPED/);
    assert.deepEqual(caches(), [cache]);
  });
});
