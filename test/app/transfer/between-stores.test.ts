import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { listConflicts, resolveConflict } from '../../../src/app/review/conflicts';
import { edit } from '../../../src/app/edit/edit';
import { forget } from '../../../src/app/edit/forget';
import { listMemories } from '../../../src/app/recall/list';
import { purge } from '../../../src/app/edit/purge';
import type { Soul } from '../../../src/app/session';
import { exportMemories, exportToFile } from '../../../src/app/transfer/export';
import { generalRowsIn, importFile } from '../../../src/app/transfer/import';
import { undo } from '../../../src/app/history/undo';
import { memoryRow } from '../../../src/store/tables/memories';
import { active, observe, useSandbox } from '../../support/soul';

const PORT = 'The API listens on port 3000';
const everything = (soul: Soul) => listMemories(soul, { all: true });
const textOf = (soul: Soul, options = {}) => Buffer.from(exportMemories(soul, options).bytes).toString();

describe('an export that goes to another store', () => {
  const t = useSandbox();
  let mate: Soul;
  let file: string;
  beforeEach(async () => {
    mate = await t.box.open({ folder: t.box.mkdir('clone'), env: { SOUL_HOME: t.box.mkdir('other-home') } });
    file = path.join(t.box.root, 'memories.jsonl');
  });
  const send = (from: Soul, to: Soul) => (exportToFile(from, file, { force: true }), importFile(to, file, {}));

  it('keeps general memories and deleted text out of it', () => {
    observe(t.soul, { content: 'I like short answers', scope: 'general' });
    observe(t.soul, { content: PORT });
    const { id, action } = observe(t.soul, { content: `${PORT} behind nginx` });
    forget(t.soul, { ids: [id] });
    assert.equal(action, 'MERGED');
    assert.doesNotMatch(textOf(t.soul), /short answers|port/);
    assert.match(textOf(t.soul), new RegExp(`"id":"${id}","status":"deleted"`));
    assert.match(textOf(t.soul, { all: true }), /short answers[^]*nginx/);
    assert.doesNotMatch(textOf(t.soul, { all: true, type: 'social' }), /"id"/);
  });

  it('brings edits, replacements and deletions, and flags what the teammate alone knows', async () => {
    const [port, tabs, sign] = [PORT, 'Indent with tabs', 'Sign commits'].map(
      (content) => observe(t.soul, { content }).id,
    );
    observe(mate, { content: 'Backups are kept for 14 days' });
    await send(t.soul, mate);
    observe(t.soul, { content: 'The API listens on port 4000' });
    observe(t.soul, { content: 'Backups are kept for 30 days' });
    edit(t.soul, { id: tabs, content: 'Indent Makefiles with tabs' });
    forget(t.soul, { ids: [sign] });
    const { created, merged, retired, flagged } = await send(t.soul, mate);
    assert.deepEqual([created, merged, retired, flagged], [2, 2, 1, 1]);
    assert.deepEqual(active(mate), ['Backups are kept for 14 days', ...active(t.soul)]);
    assert.equal(everything(mate).find(({ id }) => id === port)?.status, 'superseded');
  });

  it('flags what two branches added to the file, once git has merged them', async () => {
    observe(t.soul, { content: PORT });
    observe(mate, { content: 'The API listens on port 4000' });
    fs.writeFileSync(file, textOf(t.soul) + textOf(mate));
    assert.equal((await importFile(mate, file, {})).flagged, 1);
    resolveConflict(mate, { id: listConflicts(mate)[0]!.id, keep: 'both' });
    await send(mate, t.soul);
    assert.deepEqual([active(t.soul).length, listConflicts(t.soul)], [2, []]);
  });

  it('revives nothing that was deleted or purged since', async () => {
    const [deleted, purged] = [PORT, 'Indent with tabs'].map((content) => observe(t.soul, { content }).id);
    await send(t.soul, mate);
    forget(mate, { ids: [deleted] });
    purge(mate, { id: purged });
    assert.equal((await importFile(mate, file, {})).changeId, null);
    assert.equal(exportToFile(mate, file).dropped, 0);
  });

  it('has each rule once when both stores imported the same file', async () => {
    const rules = `- ${PORT}\n- The API listens on port 3001\n## Git\n- Sign commits`;
    await importFile(t.soul, t.box.write('AGENTS.md', rules), {});
    await importFile(mate, t.box.write('../clone/AGENTS.md', rules), {});
    await send(t.soul, mate);
    await send(mate, t.soul);
    for (const soul of [t.soul, mate]) assert.deepEqual([active(soul).length, listConflicts(soul)], [3, []]);
  });

  it('says how many rows go to every project', async () => {
    observe(t.soul, { content: 'I like short answers', scope: 'general' });
    exportToFile(t.soul, file, { all: true });
    assert.equal(await generalRowsIn(mate, file), 1);
    assert.equal((await importFile(mate, file, { scope: 'project', dryRun: true })).general, 0);
    assert.equal((await importFile(mate, file, {})).general, 1);
    assert.equal(await generalRowsIn(mate, file), 0);
  });

  it('takes back a memory that left the store, unless the other scope has it', async () => {
    const [left, general] = [PORT, 'Indent with tabs'].map((content) => observe(t.soul, { content }).id);
    exportToFile(t.soul, file);
    edit(t.soul, { id: general, scope: 'general' });
    // As a split of the project leaves it.
    t.soul.write('project', (tx) => tx.put('memories', { ...memoryRow(tx.db, left!)!, status: 'moved' }));
    const { created, skipped } = await importFile(t.soul, file, {});
    assert.deepEqual([created, skipped, active(t.soul, { scope: 'project' })], [1, 1, [PORT]]);
  });

  it('can be undone and imported again, and the undo deletes nothing for the teammate', async () => {
    observe(t.soul, { content: PORT });
    for (let round = 0; round < 3; round++) {
      assert.equal((await send(t.soul, mate)).created, 1);
      undo(mate);
    }
    observe(mate, { content: 'Indent with tabs' });
    await send(mate, t.soul);
    assert.deepEqual(active(t.soul), ['Indent with tabs', PORT]);
  });

  it('does not overwrite an edit that was not imported, or one made by hand', async () => {
    const { id } = observe(t.soul, { content: PORT });
    await send(t.soul, mate);
    edit(mate, { id, content: `${PORT} behind nginx` });
    exportToFile(mate, file);
    assert.throws(() => exportToFile(t.soul, file), /holds 1 memory or change that this project lacks/);
    await importFile(t.soul, file, {});
    exportToFile(t.soul, file);
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('nginx', 'Caddy'));
    await importFile(t.soul, file, {});
    assert.throws(() => exportToFile(t.soul, file), /--force/);
    assert.equal(exportToFile(t.soul, file, { force: true }).dropped, 1);
  });

  for (const ending of ['jsonl', 'md', 'soul']) {
    it(`as .${ending} replaces its own earlier file, and not one of another store`, () => {
      file = path.join(t.box.root, `memories.${ending}`);
      const { id } = observe(t.soul, { content: PORT });
      exportToFile(t.soul, file);
      edit(t.soul, { id, content: `${PORT} behind nginx` });
      exportToFile(t.soul, file);
      assert.throws(() => exportToFile(mate, file), /lacks/);
    });
  }

  it('never replaces a file that is no export', () => {
    assert.throws(() => exportToFile(t.soul, t.box.write('AGENTS.md', '- Mine')), /--into AGENTS.md/);
    assert.throws(() => exportToFile(t.soul, t.box.write('README.md', '# Mine'), { force: true }), /not an export/);
  });

  for (const ending of ['md', 'soul']) {
    it(`as .${ending} imports again, elsewhere and here`, async () => {
      file = path.join(t.box.root, `memories.${ending}`);
      observe(t.soul, {
        content: '# Release\n\n1. Tag\n\n```sh\nmake\n```\n- done',
        type: 'procedural',
        domain: 'ops',
      });
      observe(t.soul, { content: 'Shipped 1.0', type: 'episodic' });
      observe(t.soul, { content: 'The office stocks **tea**' });
      await send(t.soul, mate);
      const kinds = (soul: Soul) =>
        listMemories(soul, { sort: 'text' }).map(({ content, type, domain }) => [content, type, domain]);
      assert.deepEqual(kinds(mate), kinds(t.soul));
      assert.equal((await importFile(t.soul, file, {})).skipped, 3);
    });
  }
});
