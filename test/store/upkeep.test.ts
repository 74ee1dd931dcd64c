import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { publishSnapshot, reserveSnapshot } from '../../src/store/log/generations';
import { generationOf } from '../../src/store/log/snapshot';
import { active, observe, useSandbox } from '../support/soul';
import { storeIn } from '../support/store-files';

/** Asks a SQLite that is not Soul's: the command-line tool, or Python's. */
function askSqlite(file: string, query: string) {
  const script = 'import sqlite3, sys; print(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchone()[0])';
  for (const [command, ...args] of [['sqlite3'], ['python3', '-c', script], ['python', '-c', script]]) {
    const { error, stdout, stderr } = spawnSync(command, [...args, file, query], { encoding: 'utf8' });
    if (!error) return (stdout + stderr).trim();
  }
  throw new Error('This test needs sqlite3 or Python on the PATH.');
}

describe('checkpoints and backups', () => {
  const here = useSandbox();
  const holds = (file: string, text: string) => fs.readFileSync(file).includes(text);

  it('leave a soul.db that an ordinary SQLite tool opens, and that is still whole afterwards', async () => {
    for (let i = 0; i < 30; i++) observe(here.soul, { content: `event ${i} ünï 日本語`, type: 'episodic' });
    here.soul.rest();
    const { database } = storeIn(here.soul);
    assert.equal(askSqlite(database, 'PRAGMA integrity_check'), 'ok');
    assert.equal(askSqlite(database, 'SELECT count(*) FROM memories'), '30');
    assert.equal(active(await here.box.open()).length, 30);
  });

  it('fold the log into the snapshot every few hundred writes', () => {
    for (let i = 0; i < 250; i++) observe(here.soul, { content: `event ${i}`, type: 'episodic' });
    const { database, log } = storeIn(here.soul);
    assert.ok(holds(database, 'event 150'));
    assert.deepEqual(fs.readdirSync(path.dirname(database)).sort(), ['soul.db', path.basename(log)]);
  });

  it('stop a checkpoint that slept through a later one from putting an old snapshot back', () => {
    observe(here.soul, { content: 'alpha' });
    const { store, database } = storeIn(here.soul);
    const old = store.checkpoint().bytes;
    const sleeper = reserveSnapshot(database, generationOf(database));
    observe(here.soul, { content: 'bravo' });
    store.checkpoint();
    assert.throws(() => publishSnapshot(database, sleeper, old), { code: 'ENOENT' });
    assert.ok(holds(database, 'bravo'));
  });

  it('back up before the first command returns, in the home, and again on another day', () => {
    const storage = here.box.mkdir('storage');
    here.box.json(['observe', 'alpha'], { env: { SOUL_WORKSPACE_STORAGE: storage } });
    const { database, backups } = storeIn(here.soul);
    assert.ok(database.startsWith(storage) && backups[0].startsWith(here.box.home));
    assert.ok(holds(backups[0], 'alpha'));

    here.box.json(['observe', 'bravo']);
    assert.ok(!holds(backups[0], 'bravo'));
    fs.renameSync(backups[0], backups[0].replace(/\d{4}-\d\d-\d\d/, '2020-01-01'));
    here.box.json(['observe', 'charlie']);
    assert.ok(holds(storeIn(here.soul).backups[0], 'charlie'));
  });

  it('back up whenever a command checkpoints, so that the log reaches back to the backup', () => {
    for (let i = 0; i < 45; i++) observe(here.soul, { content: `event ${i}`, type: 'episodic' });
    here.box.json(['observe', 'alpha']);
    const { database, backups } = storeIn(here.soul);
    assert.deepEqual([holds(database, 'alpha'), holds(backups[0], 'alpha')], [true, true]);
  });

  it('back up what another process wrote when a long-lived one rests, and keep three days', () => {
    observe(here.soul, { content: 'alpha' });
    const [today] = storeIn(here.soul).backups;
    for (const day of ['2020-01-01', '2020-01-02', '2020-01-03'])
      fs.copyFileSync(today, path.join(today, '..', `${day}.db`));
    here.box.json(['observe', 'bravo']);
    here.soul.rest();
    const { backups } = storeIn(here.soul);
    assert.ok(holds(backups[0], 'bravo'));
    assert.deepEqual(
      backups.slice(1).map((file) => path.basename(file)),
      ['2020-01-03.db', '2020-01-02.db'],
    );
  });

  it('warn, and keep the write, when no backup can be made', async () => {
    observe(here.soul, { content: 'alpha' });
    const folder = path.dirname(storeIn(here.soul).backups[0]);
    fs.rmSync(folder, { recursive: true });
    fs.writeFileSync(folder, '');
    const { status, stderr } = here.box.run(['observe', 'bravo']);
    assert.equal(status, 0);
    assert.match(stderr, /stored, but .* backup had to wait/);
    assert.deepEqual(active(here.soul), ['alpha', 'bravo']);
  });

  it('keep every file private', function () {
    if (process.platform === 'win32') this.skip();
    here.box.json(['observe', 'alpha']);
    here.box.json(['config', 'retain.updateMode', 'append']);
    for (const file of here.box.files(here.box.home).keys()) {
      assert.equal((fs.statSync(file).mode | fs.statSync(path.dirname(file)).mode) & 0o077, 0, file);
    }
  });
});
