import assert from 'node:assert/strict';
import { getMemory } from '../../../src/app/catalog/present';
import { check } from '../../../src/app/check/check';
import { confirm } from '../../../src/app/check/confirm';
import { fixNames } from '../../../src/app/check/fix';
import { edit } from '../../../src/app/edit/edit';
import { undo } from '../../../src/app/history/undo';
import { context } from '../../../src/app/recall/context';
import { listMemories } from '../../../src/app/recall/list';
import { memoryRow } from '../../../src/store/tables/memories';
import { repositoryIn } from '../../support/git';
import { observe, useSandbox } from '../../support/soul';

const CODE = 'export function createFixture(name) {\n  return { name, size: 3 };\n}\n';
const FACT = 'Helpers for tests are in src/fixtures.ts';

describe('checking stored memories', () => {
  const t = useSandbox();
  const store = (content: string, fields = {}) => observe(t.soul, { content, ...fields }).id;
  const staleOf = (id: string, soul = t.soul) => getMemory(soul, { id }).stale;
  function repository() {
    const repo = repositoryIn(t.box.folder);
    repo.commit({ 'src/fixtures.ts': CODE, 'src/other.ts': 'x' });
    return repo;
  }

  it('marks one whose file is gone, everywhere, and not on a branch that has it', () => {
    const { git, commit } = repository();
    const id = store(FACT);
    store('The flake came from src/fixtures.ts', { type: 'episodic' });
    git('switch', '-c', 'work');
    const reason = `src/fixtures.ts was removed in ${commit({ 'src/fixtures.ts': null }).slice(0, 7)}`;
    assert.deepEqual(
      listMemories(t.soul, { stale: true }).map(({ stale }) => stale),
      [{ reason, isGone: true }],
    );
    assert.ok(context(t.soul).markdown.includes(`stale: ${reason}`));
    git('switch', 'main');
    assert.equal(staleOf(id), null);
  });

  it('dates a shared one by the commit that shared it, in a clone that is made later', () => {
    const { git, commit } = repository();
    const id = store(FACT);
    t.box.json(['share', id]);
    commit();
    commit({ 'src/fixtures.ts': null });
    const clone = t.box.mkdir('clone');
    git('clone', '-q', '.', clone);
    const { findings } = JSON.parse(t.box.run(['check', clone, '--json']).stdout);
    assert.deepEqual(
      findings.map(({ kind, name, memory }) => [kind, name, memory]),
      [['path', 'src/fixtures.ts', id]],
    );
  });

  for (const hasGit of [true, false]) {
    it(`knows what was never committed, ${hasGit ? 'with' : 'without'} git`, () => {
      if (hasGit) repository();
      t.box.write('new/pool.rs', 'pub fn push_entry() {}\n');
      const id = store('Entries go through push_entry');
      t.box.write('new/pool.rs', 'pub fn add() {}\n');
      assert.match(staleOf(id).reason, /push_entry is no longer in new\/pool.rs/);
      t.box.write('new/queue.rs', 'pub fn push_entry() {}\n');
      assert.equal(staleOf(id), null);
    });
  }

  it('asks git at its time for one that has no note', () => {
    const { write } = repository();
    const id = store(FACT);
    t.soul.write('project', (tx) => tx.put('memories', { ...memoryRow(tx.db, id), resolved: null }));
    write({ 'src/fixtures.ts': null });
    assert.match(staleOf(id).reason, /no longer exists/);
  });

  it('does not mark an output that was there when it was observed', () => {
    const { write } = repository();
    write({ '.gitignore': 'dist\n', 'dist/app.js': 'x' });
    const id = store('The bundle is dist/app.js');
    write({ dist: null });
    assert.equal(staleOf(id), null);
  });

  it('remembers Still True until that is undone or the text is reworded', () => {
    const { commit } = repository();
    const ids = [store(FACT), store('Tests call createFixture first')];
    commit({ 'src/fixtures.ts': null });
    assert.equal(t.box.run(['confirm', '.', ...ids]).status, 0);
    assert.deepEqual(check(t.soul).findings, []);
    undo(t.soul);
    assert.equal(check(t.soul).findings.length, 2);
    confirm(t.soul, { ids });
    edit(t.soul, { id: ids[0], content: `${FACT}, all of them` });
    assert.deepEqual(
      check(t.soul).findings.map(({ memory }) => memory),
      [ids[0]],
    );
  });

  it('rewrites a name that moved, in a change that can be undone', () => {
    const { commit } = repository();
    const id = store(FACT);
    commit({ 'src/fixtures.ts': null, 'test/fixtures.ts': CODE });
    fixNames(t.soul, check(t.soul).findings);
    assert.deepEqual([getMemory(t.soul, { id }).content, staleOf(id)], [FACT.replace('src', 'test'), null]);
    undo(t.soul);
    assert.match(staleOf(id).reason, /moved to test\/fixtures.ts/);
  });

  it('runs no git where nothing may wait, and reads what a check has cached, which holds no name', async () => {
    const { commit } = repository();
    const id = store('Tests call createFixture from src/fixtures.ts');
    commit({ 'src/fixtures.ts': null });
    const hasty = await t.box.open({ walksHistory: false });
    assert.equal(staleOf(id, hasty).reason, 'src/fixtures.ts no longer exists');
    check(t.soul);
    assert.match(
      listMemories(hasty, { stale: true })[0].stale.reason,
      /removed in \w{7}, and createFixture was removed/,
    );
    const [cache] = [...t.box.files(t.box.home)].filter(([file]) => file.includes('check-'));
    assert.doesNotMatch(cache[1].toString(), /createFixture/);
  });

  it('says on another branch where a new value was learned, until it is confirmed', () => {
    const { git } = repository();
    store('The Rust edition is 2021');
    git('switch', '-c', 'try-2024');
    const id = store('The Rust edition is 2024');
    assert.equal(staleOf(id), null);
    git('switch', 'main');
    assert.match(staleOf(id).reason, /branch try-2024, in place of "The Rust edition is 2021"/);
    confirm(t.soul, { ids: [id] });
    assert.equal(staleOf(id), null);
  });
});
