import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { batchFile, writeLauncher } from '../../../src/app/agents/launcher';

describe('the launcher', () => {
  let folder;
  before(() => (folder = fs.mkdtempSync(path.join(os.tmpdir(), "soul's $HOME "))));
  after(() => fs.rmSync(folder, { recursive: true }));

  it('keeps its path across an update, and runs the new version with no Node on the PATH', async () => {
    const launchers = [];
    for (const version of ['1', '2']) {
      const cli = path.join(folder, `cli-${version}.js`);
      fs.writeFileSync(
        cli,
        `console.log(${version}, process.env.ELECTRON_RUN_AS_NODE, process.argv[2], process.env.SOUL_LAUNCHER)`,
      );
      launchers.push(await writeLauncher(path.join(folder, 'bin'), { program: [process.execPath, cli] }));
    }
    const [command, ...args] = process.platform === 'win32' ? [process.env.ComSpec, '/c', 'soul.cmd'] : [launchers[0]];
    const options = { cwd: path.join(folder, 'bin'), env: { PATH: '' }, encoding: 'utf8' };
    assert.equal(execFileSync(command, [...args, 'two words'], options).trim(), `2 1 two words ${launchers[0]}`);
  });

  it("goes through flatpak where the editor's runtime is only in its sandbox, or says why it cannot", async function () {
    if (process.platform === 'win32') this.skip();
    const target = { program: ['/app/extra/code', '/ext/cli.js'], flatpak: 'com.example.Code' };
    const launcher = await writeLauncher(path.join(folder, 'sandboxed'), target);
    const run = () => execFileSync(launcher, ['list'], { env: { PATH: folder }, encoding: 'utf8', stdio: 'pipe' });
    assert.throws(run, /flatpak is not on the PATH/);
    fs.writeFileSync(path.join(folder, 'flatpak'), '#!/bin/sh\necho "$@"', { mode: 0o755 });
    assert.equal(
      run(),
      'run --command=/app/extra/code --env=ELECTRON_RUN_AS_NODE=1 com.example.Code /ext/cli.js list\n',
    );
  });

  it("keeps the user's name out of the batch file", () => {
    const text = batchFile('C:\\Users\\Zoë\\data\\bin', {
      program: ['D:\\100%\\Code.exe', 'C:\\Users\\Zoë\\ext\\cli.js'],
    });
    assert.equal(text.split('\r\n')[4], '"D:\\100%%\\Code.exe" "%~dp0..\\..\\ext\\cli.js" %*');
  });
});
