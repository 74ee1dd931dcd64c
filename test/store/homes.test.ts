import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { useSandbox } from '../support/soul';

describe('the home', () => {
  const here = useSandbox();
  const at = (...parts: string[]) => path.join(here.box.root, ...parts);
  const outside = (env = {}) => ({ env: { HOME: here.box.root, SOUL_HOME: '', ...env } });
  const listed = (options) =>
    here.box
      .json(['list'], options)
      .map(({ content }) => content)
      .sort();
  const snap = (revision: number) => at(`snap/code/${revision}/.local/share/soul-memory`);

  /** Observes in a home that lies at `home` between calls, with the absolute paths that release 0.1 recorded. */
  function observeIn(home: string, recorded: string, ...args: string[]) {
    if (fs.existsSync(home)) fs.renameSync(home, here.box.home);
    here.box.json(['observe', ...args]);
    for (const [file, bytes] of here.box.files(path.join(here.box.home, 'registry', 'stores'))) {
      const { home, database, ...entry } = JSON.parse(String(bytes));
      fs.writeFileSync(file, JSON.stringify({ ...entry, database: database.replace(home, recorded) }));
    }
    fs.mkdirSync(path.dirname(home), { recursive: true });
    fs.renameSync(here.box.home, home);
  }

  it('can be moved, with nothing left behind', () => {
    here.box.json(['observe', 'Logs go to Loki']);
    fs.renameSync(here.box.home, at('moved'));
    assert.deepEqual(listed({ env: { SOUL_HOME: at('moved') } }), ['Logs go to Loki']);
    assert.equal(fs.existsSync(here.box.home), false);
  });

  it('records where each store is so that release 0.1, which takes the path as it stands, finds it from any folder', () => {
    for (const scope of ['project', 'general']) here.box.json(['observe', 'Logs go to Loki', '--scope', scope]);
    const entries = [...here.box.files(path.join(here.box.home, 'registry', 'stores')).values()];
    const databases = entries.map((bytes) => JSON.parse(String(bytes)).database);
    assert.deepEqual(
      databases.map((file) => path.isAbsolute(file) && fs.existsSync(file)),
      [true, true],
    );
  });

  it('can be copied, and the copy leaves the original alone', () => {
    here.box.json(['observe', 'Logs go to Loki']);
    fs.cpSync(here.box.home, at('copy'), { recursive: true });
    here.box.json(['observe', 'Prices are in cents'], { env: { SOUL_HOME: at('copy') } });
    assert.deepEqual(listed({}), ['Logs go to Loki']);
  });

  describe('of a sandboxed editor', () => {
    before(function () {
      if (process.platform !== 'linux') this.skip();
    });

    it('is the one that a terminal outside has', () => {
      here.box.json(['observe', 'Logs go to Loki'], outside({ XDG_DATA_HOME: path.dirname(snap(200)) }));
      here.box.json(['observe', 'We use pnpm'], outside({ XDG_DATA_HOME: at('.var/app/com.visualstudio.code/data') }));
      assert.deepEqual(listed(outside()), ['Logs go to Loki', 'We use pnpm']);
    });

    for (const isRevisionKept of [true, false]) {
      it(`moves out of a snap after an update, ${isRevisionKept ? 'with' : 'without'} the old revision`, async () => {
        observeIn(snap(99), snap(99), 'Logs go to Loki');
        fs.cpSync(snap(99), snap(100), { recursive: true });
        // After the update, writes went to the old revision's database, and their copies to the new one's backups.
        observeIn(snap(99), snap(99), 'We use pnpm');
        fs.cpSync(`${snap(99)}/backups`, `${snap(100)}/backups`, { recursive: true });
        if (!isRevisionKept) fs.rmSync(snap(99), { recursive: true });

        const runs = await Promise.all([1, 2].map(() => here.box.start(['list'], outside())));
        for (const { stdout, stderr } of runs) assert.match(stdout, /pnpm[^]*Loki/, stderr);
        fs.rmSync(at('snap'), { recursive: true });
        assert.deepEqual(listed(outside({ SOUL_HOME: snap(99) })), ['Logs go to Loki', 'We use pnpm']);
      });
    }

    it("comes back from the snap's copy where the backups, like those of release 0.1, have no logs", () => {
      observeIn(snap(2), snap(1), 'Logs go to Loki');
      for (const file of here.box.files(`${snap(2)}/backups`).keys()) if (!file.endsWith('.db')) fs.rmSync(file);
      assert.deepEqual(listed(outside()), ['Logs go to Loki']);
    });

    it('is joined with a home that was made outside', () => {
      const other = here.box.mkdir('other');
      here.box.json(['observe', 'We use pnpm'], outside());
      here.box.json(['observe', 'I prefer tabs', '--scope', 'general'], outside());
      observeIn(snap(7), snap(7), 'Logs go to Loki');
      observeIn(snap(7), snap(7), 'Ana reviews my code', '--scope', 'general', '--type', 'social');
      observeIn(snap(7), snap(7), other, 'This one is in Go');

      assert.deepEqual(listed(outside()), ['Ana reviews my code', 'I prefer tabs', 'Logs go to Loki', 'We use pnpm']);
      assert.deepEqual(listed({ ...outside(), cwd: other }), [
        'Ana reviews my code',
        'I prefer tabs',
        'This one is in Go',
      ]);
      const { id } = here.box.json(['recall', 'Loki'], outside()).memories[0];
      here.box.json(['forget', id, '--purge', '--yes'], outside());
      for (const [file, bytes] of here.box.files()) assert.ok(!bytes.includes('Loki'), file);
    });
  });
});
