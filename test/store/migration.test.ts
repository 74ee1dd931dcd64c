import assert from 'node:assert/strict';
import fs from 'node:fs';
import { repair } from '../../src/app/upkeep/repair';
import { Soul } from '../../src/app/session';
import { MIGRATIONS, schemaOf, setMeta } from '../../src/store/tables/schema';
import { readSnapshot, snapshotBytes } from '../../src/store/log/snapshot';
import { active, observe, useSandbox } from '../support/soul';
import { storeIn } from '../support/store-files';

describe('schema versions', () => {
  const here = useSandbox();
  const release = (step: string) =>
    new Soul({ ...here.soul.format, migrations: [...MIGRATIONS, step] }, here.soul.options);
  const STEP = 'ALTER TABLE memories ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0';

  beforeEach(() => ['alpha', 'bravo'].forEach((content) => observe(here.soul, { content })));

  it('migrates the snapshot and the log, after backing both up', () => {
    const next = release(STEP);
    assert.deepEqual(active(next), ['alpha', 'bravo']);
    assert.equal(
      next.read('project', (db) => db.value('SELECT sum(pinned) FROM memories')),
      0,
    );
    const backup = storeIn(next).backups.find((file) => file.endsWith(`schema-${MIGRATIONS.length}.db`));
    const { db } = readSnapshot(here.soul.format, backup);
    assert.deepEqual([schemaOf(db), db.value('SELECT count(*) FROM memories')], [MIGRATIONS.length, 2]);
  });

  it('stops a running older process, and refuses a new one, without touching the files', async () => {
    observe(release(STEP), { content: 'charlie' });
    const before = here.box.files();
    const refusal = { code: 'newer-store', message: /newer Soul.*restart/ };
    assert.throws(() => observe(here.soul, { content: 'delta' }), refusal);
    const soul = await here.box.open();
    assert.throws(() => active(soul), refusal);
    assert.throws(() => repair(soul), refusal);
    assert.deepEqual(here.box.files(), before);
  });

  it('leaves the store usable by the older release when a migration fails', () => {
    assert.throws(() => active(release('ALTER TABLE nowhere ADD COLUMN x')), /nowhere/);
    observe(here.soul, { content: 'charlie' });
    assert.deepEqual(active(here.soul), ['alpha', 'bravo', 'charlie']);
  });

  it('rebuilds an index that another release made', async () => {
    const { store, database } = storeIn(here.soul);
    store.checkpoint();
    const { db } = readSnapshot(here.soul.format, database);
    db.run('DELETE FROM postings');
    setMeta(db, 'index', 0);
    fs.writeFileSync(database, snapshotBytes(db));
    assert.equal(observe(await here.box.open(), { content: 'bravo' }).action, 'SKIPPED');
  });
});
