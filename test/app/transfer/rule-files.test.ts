import assert from 'node:assert/strict';
import fs from 'node:fs';
import { edit } from '../../../src/app/edit/edit';
import { forget } from '../../../src/app/edit/forget';
import { recentChanges } from '../../../src/app/history/history';
import { listMemories } from '../../../src/app/recall/list';
import { context } from '../../../src/app/recall/context';
import { recall } from '../../../src/app/recall/recall';
import { purge } from '../../../src/app/edit/purge';
import { share } from '../../../src/app/share/share';
import { importFile } from '../../../src/app/transfer/import';
import { updateInstructions } from '../../../src/app/transfer/instructions';
import { offeredFiles } from '../../../src/app/transfer/offered-files';
import { undo } from '../../../src/app/history/undo';
import { active, observe, useSandbox } from '../../support/soul';

const PORT = 'The dev server runs on port 3000';
const TABS = 'Indent Makefiles with tabs';
const SIGN = 'Sign every commit';

describe('importing files of facts', () => {
  const t = useSandbox();
  const bullets = (texts: string[]) => `# Rules\n\n${texts.map((text) => `- ${text}\n`).join('')}`;
  const bring = (texts: string[], options = {}, name = 'AGENTS.md') =>
    importFile(t.soul, t.box.write(name, bullets(texts)), options);
  const find = (text: string) => listMemories(t.soul, { all: true }).find(({ content }) => content === text)!;
  const counts = (result) => ['created', 'skipped', 'merged', 'flagged', 'retired'].map((key) => result[key]);

  it('anchors each memory to its lines, and changes nothing the second time', async () => {
    assert.deepEqual(counts(await bring([PORT, TABS])), [2, 0, 0, 0, 0]);
    assert.deepEqual(find(TABS).anchor, { path: 'AGENTS.md', startLine: 4, endLine: 4, state: 'fresh' });
    assert.equal(find(TABS).origin, 'import');
    const stamp = t.soul.stamp();
    const again = await bring([PORT, TABS]);
    assert.deepEqual([counts(again), again.changeId, t.soul.stamp()], [[0, 2, 0, 0, 0], null, stamp]);
  });

  for (const [name, text] of Object.entries({
    'AGENTS.md': `- ${PORT}`,
    'mem0.json': JSON.stringify([{ memory: PORT }]),
    'memory.jsonl': JSON.stringify({ type: 'entity', name: 'Billing', observations: ['Uses Postgres'] }),
  })) {
    it(`brings ${name} in again after an undo`, async () => {
      const file = t.box.write(name, text);
      await importFile(t.soul, file, {});
      undo(t.soul);
      assert.deepEqual([(await importFile(t.soul, file, {})).created, active(t.soul).length], [1, 1]);
    });
  }

  it('adds no block to a rule file while there is nothing to put in it', () => {
    const file = t.box.write('AGENTS.md', bullets([PORT]));
    assert.deepEqual(
      [updateInstructions(t.soul, file).changed, fs.readFileSync(file, 'utf8')],
      [false, bullets([PORT])],
    );
    const { id } = observe(t.soul, { content: TABS });
    share(t.soul, { ids: [id] });
    updateInstructions(t.soul, file);
    forget(t.soul, { ids: [id] });
    assert.equal(updateInstructions(t.soul, file).changed, true);
    assert.doesNotMatch(fs.readFileSync(file, 'utf8'), /Makefiles/);
  });

  it('revives nothing that was deleted, superseded, edited or purged, even from a copy of the file', async () => {
    const all = [PORT, TABS, SIGN, 'Noor owns billing'];
    await bring(all);
    observe(t.soul, { content: 'The dev server runs on port 4000' });
    forget(t.soul, { ids: [find(TABS).id] });
    edit(t.soul, { id: find(SIGN).id, content: 'Sign release tags' });
    purge(t.soul, { id: find('Noor owns billing').id });
    await bring(all);
    await bring(all, {}, 'CLAUDE.md');
    assert.deepEqual(active(t.soul), ['Sign release tags', 'The dev server runs on port 4000']);
  });

  it('is a copy: an edited file adds its new rows, flags a changed one, and takes none away', async () => {
    assert.equal((await bring([PORT, TABS])).isRuleFile, true);
    const moved = PORT.replace('3000', '4000');
    assert.deepEqual(counts(await bring([SIGN, moved])), [2, 0, 0, 1, 0]);
    assert.deepEqual(active(t.soul), [TABS, SIGN, PORT, moved]);
    assert.equal((await bring([TABS], {}, 'notes.md')).isRuleFile, false);
  });

  it('keeps a rule that is loaded on request out of the start-up context, and finds it when asked', async () => {
    const text = '---\nalwaysApply: false\n---\n- Drop the staging database before you start';
    await importFile(t.soul, t.box.write('.cursor/rules/reset.mdc', text), {});
    assert.doesNotMatch(context(t.soul).markdown, /staging/);
    assert.match(JSON.stringify(await recall(t.soul, { query: 'staging database' })), /Drop the staging/);
  });

  it('only flags a contradiction, and never displaces an anchor on code', async () => {
    t.box.write('Makefile', 'all:\n');
    observe(t.soul, { content: 'The dev server runs on port 4000' });
    observe(t.soul, { content: TABS, at: 'Makefile:1' });
    assert.deepEqual(counts(await bring([PORT, `${TABS} and LF line ends`])), [1, 0, 1, 1, 0]);
    assert.deepEqual(find(PORT).conflictsWith, [find('The dev server runs on port 4000').id]);
    assert.equal(find(`${TABS} and LF line ends`).anchor?.path, 'Makefile');
  });

  it('previews exactly what it then does, and writes nothing', async () => {
    const rules = [PORT, PORT.toLowerCase(), PORT.replace('3000', '4000')];
    const preview = await bring(rules, { dryRun: true });
    assert.equal(fs.existsSync(t.box.home), false);
    assert.deepEqual(counts(preview), [2, 1, 0, 0, 0]);
    assert.deepEqual({ ...(await bring(rules)), changeId: null }, preview);
    await bring([TABS], { dryRun: true });
    assert.equal(active(t.soul).length, 2);
  });

  it('is one change across many writes, and can be finished after a stop', async () => {
    const rules = Array.from({ length: 900 }, (_, n) => `Use flag${n} for module${n}`);
    const file = t.box.write('AGENTS.md', bullets(rules));
    const stop = new AbortController();
    await assert.rejects(
      importFile(t.soul, file, {}, { signal: stop.signal, onProgress: (done) => done > 0 && stop.abort() }),
    );
    const partial = active(t.soul).length;
    assert.ok(partial > 0 && partial < 900);
    assert.equal((await importFile(t.soul, file, {})).created, 900 - partial);
    assert.equal(recentChanges(t.soul).length, 2);
    undo(t.soul);
    assert.equal(active(t.soul).length, partial);
  });

  it('redacts secrets, in the anchor too, and reports a row that is too long', async () => {
    const password = 'Tr0ub4dor-horse';
    const result = await bring([`The database is at postgres://app:${password}@db/app`, 'word '.repeat(4000), TABS]);
    assert.deepEqual([result.created, result.redacted, result.problems.map(({ line }) => line)], [2, 1, [4]]);
    for (const bytes of t.box.files(t.box.home).values()) assert.ok(!bytes.includes(password));
  });

  it('keeps apart the rules of two folders and of two headings, and marks those of a private file', async () => {
    await bring(['Indent with 2 spaces.', SIGN], {}, 'web/AGENTS.md');
    await bring(['Indent with 4 spaces.', SIGN], {}, 'api/AGENTS.md');
    const text = '## Billing\n- The port is 80\n## Search\n- The port is 81\n## Mail\n- The port is 81';
    await importFile(t.soul, t.box.write('CLAUDE.local.md', text), {});
    const all = listMemories(t.soul, {});
    assert.deepEqual(
      all.map((each) => `${each.heading ?? each.paths} ${each.private} ${each.conflictsWith.length}`).sort(),
      [
        'Billing true 0',
        'Mail true 0',
        'Search true 0',
        'api/** false 0',
        'api/** false 0',
        'web/** false 0',
        'web/** false 0',
      ],
    );
  });

  it('reads the files that a file brings in, once each, and reports one that is missing', async () => {
    t.box.write('docs/git.md', `@../web/CLAUDE.md\n\n- ${SIGN}`);
    const result = await importFile(t.soul, t.box.write('web/CLAUDE.md', '@../docs/git.md\n@gone.md'), {});
    assert.deepEqual([result.created, find(SIGN).paths, find(SIGN).anchor?.path], [1, ['web/**'], 'docs/git.md']);
    assert.deepEqual(result.problems, [{ line: 2, message: 'web/gone.md is not read. It does not exist' }]);
  });

  it('knows the rows that came in with their heading in their text, and a list that came in item by item', async () => {
    const rows = [
      'Windows: Use backslashes in paths.',
      'Stack: Postgres 16',
      'Only deploy from: main',
      'Only deploy from: stable',
    ];
    await importFile(t.soul, t.box.write('AGENTS.md', `- ${rows.join('\n- ')}`), {});
    purge(t.soul, { id: find('Stack: Postgres 16').id });
    forget(t.soul, { ids: [find('Only deploy from: stable').id] });
    const before = active(t.soul);
    const text =
      '- Only deploy from:\n  - main\n  - stable\n## Windows\n- Use backslashes in paths.\n## Stack\n- Postgres 16';
    assert.deepEqual(counts(await importFile(t.soul, t.box.write('AGENTS.md', text), {})), [0, 4, 0, 0, 0]);
    assert.deepEqual(active(t.soul), before);
  });

  it('knows a row by its lines when it now reads otherwise', async () => {
    await bring([PORT, TABS]);
    forget(t.soul, { ids: [find(TABS).id] });
    const result = await importFile(t.soul, t.box.write('AGENTS.md', `<local>\n- ${PORT}\n- ${TABS}\n</local>`), {});
    assert.deepEqual([counts(result), active(t.soul)], [[0, 2, 0, 0, 0], [PORT]]);
  });

  it('flags nothing among the traps of one list', async () => {
    const text =
      '## Traps to Avoid\n\n- Not validating input\n- Trusting headers - this is unsafe input; always validate each header';
    assert.deepEqual(counts(await importFile(t.soul, t.box.write('AGENTS.md', text), {})), [2, 0, 0, 0, 0]);
  });

  it('remembers the domain that a file went into', async () => {
    await bring([PORT], { domain: 'web' });
    await bring([PORT, TABS]);
    assert.deepEqual(active(t.soul, { domain: 'web' }), [TABS, PORT]);
  });

  it("keeps mem0's times, and what a later export leaves out", async () => {
    const mem0 = (rows: object[]) =>
      importFile(t.soul, t.box.write('mem0.json', JSON.stringify(rows)), { scope: 'general' });
    await mem0([{ memory: TABS, created_at: '2024-07-01T10:00:00-07:00' }]);
    await mem0([{ memory: SIGN }]);
    assert.deepEqual(
      [find(TABS).createdAt, find(TABS).scope, find(TABS).status],
      ['2024-07-01T17:00:00.000Z', 'general', 'active'],
    );
  });

  it('refuses an oversized, empty or missing file', async () => {
    await bring([PORT]);
    const file = t.box.write('AGENTS.md', '');
    await assert.rejects(importFile(t.soul, file, {}), /Cannot import AGENTS.md. It is empty/);
    fs.truncateSync(file, 200 * 2 ** 20 + 1);
    await assert.rejects(importFile(t.soul, file, {}), /limit of 200 MB/);
    await assert.rejects(importFile(t.soul, `${file}x`, {}), /no such file/);
    await assert.rejects(bring([], {}, 'CLAUDE.md'), /no statements/);
    assert.deepEqual(active(t.soul), [PORT]);
  });

  it("offers the project's export and its rule files, the imported ones last", async () => {
    await bring([PORT]);
    for (const name of ['web/CLAUDE.md', 'node_modules/x/AGENTS.md', '.soul/memories.jsonl']) t.box.write(name, '- a');
    assert.deepEqual(
      offeredFiles(t.soul).map(({ path }) => path),
      ['.soul/memories.jsonl', 'web/CLAUDE.md', 'AGENTS.md'],
    );
  });

  it('writes the shared memories into the block, once, through a link', async () => {
    await bring([PORT]);
    share(t.soul, { ids: [observe(t.soul, { content: TABS }).id] });
    observe(t.soul, { content: 'I like short answers', scope: 'general' });
    observe(t.soul, { content: 'Noor is on leave', type: 'social' });
    const link = `${t.box.folder}/CLAUDE.md`;
    fs.symlinkSync('AGENTS.md', link);
    assert.deepEqual(updateInstructions(t.soul, link), { file: link, count: 1, omitted: 0, changed: true });
    assert.equal(updateInstructions(t.soul, link).changed, false);
    assert.ok(fs.lstatSync(link).isSymbolicLink());
    assert.match(fs.readFileSync(link, 'utf8'), /soul:start[^]*Indent Makefiles[^]*soul:end/);
    assert.equal((await importFile(t.soul, link, {})).changeId, null);
  });
});
