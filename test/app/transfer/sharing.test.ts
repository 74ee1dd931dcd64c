import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { listConflicts, resolveConflict } from '../../../src/app/review/conflicts';
import { recordDecision, recordOutcome } from '../../../src/app/observe/decisions';
import { edit } from '../../../src/app/edit/edit';
import { forget } from '../../../src/app/edit/forget';
import { historyOf } from '../../../src/app/history/history';
import { listMemories } from '../../../src/app/recall/list';
import { purge } from '../../../src/app/edit/purge';
import type { Soul } from '../../../src/app/session';
import { applyTidy, planTidy } from '../../../src/app/review/tidy';
import { exportMemories, exportToFile } from '../../../src/app/transfer/export';
import { importFile } from '../../../src/app/transfer/import';
import { undo } from '../../../src/app/history/undo';
import { active, observe, useSandbox } from '../../support/soul';

const PORT = 'The API listens on port 3000';
const everything = (soul: Soul) => listMemories(soul, { all: true });
const textOf = (soul: Soul, options = {}) => Buffer.from(exportMemories(soul, options).bytes).toString();

describe('sharing an export', () => {
  const t = useSandbox();
  let mate: Soul;
  let file: string;
  beforeEach(async () => {
    mate = await t.box.open({ folder: t.box.mkdir('clone'), env: { SOUL_HOME: t.box.mkdir('other-home') } });
    file = path.join(t.box.root, 'memories.jsonl');
  });
  const send = (from: Soul, to: Soul) => (exportToFile(from, file), importFile(to, file, {}));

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

  it('lets the later of two edits win on both sides, with the other in the history', async () => {
    const { id } = observe(t.soul, { content: PORT });
    await send(t.soul, mate);
    edit(t.soul, { id, content: 'earlier' });
    await setTimeout(5);
    edit(mate, { id, content: 'later' });
    await send(t.soul, mate);
    await send(t.soul, mate);
    await send(mate, t.soul);
    assert.deepEqual(
      historyOf(t.soul, { id }).map(({ content }) => content),
      [PORT, 'earlier', 'later'],
    );
    assert.deepEqual(
      historyOf(mate, { id }).map(({ content }) => content),
      [PORT, 'later', 'earlier', 'later'],
    );
    undo(mate);
    assert.deepEqual(active(mate), [PORT]);
  });

  describe('when two people change it at once', () => {
    /** Does each one's work in turn, syncs in the given order, and checks that both end with the same. */
    async function bothDo(first: () => unknown, second: () => unknown, [one, other]: Soul[]) {
      await send(t.soul, mate);
      await first();
      await setTimeout(5);
      await second();
      for (let round = 0; round < 2; round++) {
        await send(one!, other!);
        await send(other!, one!);
      }
      assert.deepEqual(listMemories(mate, {}), listMemories(t.soul, {}));
      assert.equal((await send(t.soul, mate)).changeId, null);
    }

    for (const isReversed of [false, true]) {
      const order = () => (isReversed ? [mate, t.soul] : [t.soul, mate]);
      const who = isReversed ? 'the later one exporting first' : 'the earlier one exporting first';

      it(`opposite answers to a conflict open it again, ${who}`, async () => {
        const { id } = observe(t.soul, { content: 'Noor maintains billing' });
        observe(t.soul, { content: 'Noor maintains search' });
        const keep = (soul: Soul, side: string) => () => resolveConflict(soul, { id, keep: side });
        await bothDo(keep(t.soul, 'new'), keep(mate, 'old'), order());
        assert.deepEqual([active(mate).length, listConflicts(mate).length], [2, 1]);
      });

      it(`a copy that one merged away survives the other's deleting its twin, ${who}`, async () => {
        const { id } = observe(t.soul, { content: PORT });
        observe(t.soul, { content: PORT, dedup: false });
        const tidy = async () => applyTidy(t.soul, await planTidy(t.soul));
        await bothDo(tidy, () => forget(mate, { ids: [id] }), order());
        assert.deepEqual(active(mate), [PORT]);
      });

      it(`an edit survives a merge, or a new importance, of the text before it, ${who}`, async () => {
        const [port, tabs] = [PORT, 'Indent with tabs'].map((content) => observe(t.soul, { content }).id);
        const ours = () => {
          edit(t.soul, { id: port, content: `${PORT} behind nginx` });
          edit(t.soul, { id: tabs, content: 'Indent Makefiles with tabs' });
        };
        const theirs = () => {
          assert.equal(observe(mate, { content: `${PORT} over TLS` }).action, 'MERGED');
          edit(mate, { id: tabs, importance: 9 });
        };
        await bothDo(ours, theirs, order());
        assert.deepEqual(active(mate), ['Indent Makefiles with tabs', `${PORT} behind nginx`, `${PORT} over TLS`]);
        assert.equal(everything(mate).find(({ id }) => id === tabs)?.importance, 9);
      });

      it(`the lessons of both are kept, ${who}`, async () => {
        const { id } = recordDecision(t.soul, { decision: 'Use spot nodes' }).memory;
        const learn = (soul: Soul, lessons: string) => () => recordOutcome(soul, { id, status: 'success', lessons });
        await bothDo(learn(t.soul, 'Set a floor'), learn(mate, 'Alert early'), order());
        assert.deepEqual(everything(mate)[0]?.decision?.lessons, ['Alert early', 'Set a floor']);
      });
    }

    it('going back to the old text on purpose, or deleting a successor, is followed', async () => {
      const [port, tabs] = [PORT, 'Indent with tabs'].map((content) => observe(t.soul, { content }).id);
      edit(t.soul, { id: tabs, content: 'Indent Makefiles with tabs' });
      await send(t.soul, mate);
      edit(mate, { id: tabs, content: 'Indent with tabs' });
      forget(mate, { ids: [observe(mate, { content: 'The API listens on port 4000', replaces: port }).id] });
      await send(mate, t.soul);
      assert.deepEqual(active(t.soul), ['Indent with tabs']);
    });
  });

  it('revives nothing that was deleted or purged since, and passes both on', async () => {
    const [deleted, purged] = [PORT, 'Indent with tabs'].map((content) => observe(t.soul, { content }).id);
    await send(t.soul, mate);
    forget(mate, { ids: [deleted] });
    purge(mate, { id: purged });
    assert.equal((await importFile(mate, file, {})).changeId, null);
    exportToFile(mate, file);
    // A newcomer never had these two, and must not drop their lines.
    const newcomer = await t.box.open({ folder: t.box.mkdir('new') });
    await importFile(newcomer, file, {});
    await send(newcomer, t.soul);
    assert.deepEqual(active(t.soul), []);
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

  it("says when it overwrites a teammate's edit that was not imported", async () => {
    const { id } = observe(t.soul, { content: PORT });
    await send(t.soul, mate);
    edit(mate, { id, content: `${PORT} behind nginx` });
    assert.deepEqual([exportToFile(mate, file).dropped, exportToFile(t.soul, file).dropped], [0, 1]);
  });

  it('says when it overwrites memories that were not imported, and never replaces a rule file', () => {
    observe(t.soul, { content: PORT });
    exportToFile(t.soul, file);
    assert.equal(exportToFile(mate, file).dropped, 1);
    assert.throws(() => exportToFile(t.soul, t.box.write('AGENTS.md', '- Mine')), /--into AGENTS.md/);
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
