import assert from 'node:assert/strict';
import { getMemory } from '../../../src/app/catalog/present';
import { edit } from '../../../src/app/edit/edit';
import { forget } from '../../../src/app/edit/forget';
import { historyOf, recentChanges } from '../../../src/app/history/history';
import { undo } from '../../../src/app/history/undo';
import { countMemories, listMemories } from '../../../src/app/recall/list';
import { listConflicts, resolveConflict } from '../../../src/app/review/conflicts';
import { active, observe, useSandbox } from '../../support/soul';

const PORT = 'The API listens on port 4100';
const NEW_PORT = 'The API listens on port 4200';

describe('edit', () => {
  const here = useSandbox();
  const say = (content: string, fields = {}) => observe(here.soul, { content, ...fields });

  it('keeps the id and the earlier text, and later facts meet the new text', () => {
    const { id } = say('I like tea', { emotion: 'calm' });
    const { memory } = edit(here.soul, { id, content: PORT, emotion: '' });
    assert.ok(memory.updatedAt > memory.createdAt);
    assert.deepEqual([memory.id, memory.emotion], [id, null]);
    assert.deepEqual(
      historyOf(here.soul, { id }).map(({ kind, content }) => [kind, content]),
      [
        ['created', 'I like tea'],
        ['edited', PORT],
      ],
    );
    assert.deepEqual(
      recentChanges(here.soul).map(({ content }) => content),
      [PORT, 'I like tea'],
    );
    assert.deepEqual([say(PORT).action, say('I like tea').action], ['SKIPPED', 'CREATED']);
  });

  it('never merges or supersedes: it flags, and clears the flag that it answers', () => {
    say(PORT);
    const { id } = say('I like tea');
    assert.equal(edit(here.soul, { id, content: NEW_PORT }).memory.conflictsWith.length, 1);
    assert.deepEqual(edit(here.soul, { id, content: PORT }).memory.conflictsWith, []);
    assert.deepEqual(active(here.soul), [PORT, PORT]);
  });

  it('refuses an edit of an older revision, also after an undo, but not after a mere repeat', () => {
    const { id } = say(PORT);
    say(PORT);
    edit(here.soul, { id, content: NEW_PORT, revision: 1 });
    assert.throws(() => edit(here.soul, { id, content: 'mine', revision: 1 }), { code: 'refused' });
    undo(here.soul);
    assert.throws(() => edit(here.soul, { id, content: 'mine', revision: 2 }), { code: 'refused' });
  });

  it('refuses an unknown id, a deleted memory and an empty request', () => {
    const { id } = say(PORT);
    assert.throws(() => edit(here.soul, { id: 'no-such-id', content: 'x' }), { code: 'not-found' });
    assert.throws(() => edit(here.soul, { id }), /Nothing to change/);
    forget(here.soul, { ids: [id] });
    assert.throws(() => edit(here.soul, { id, content: 'x' }), /is deleted/);
  });

  it('moves a memory between scopes and projects with its id and history', async () => {
    const { id } = say(PORT);
    edit(here.soul, { id, scope: 'general', importance: 9 });
    const other = await here.box.open({ folder: here.box.mkdir('other') });
    assert.deepEqual([active(here.soul), active(other)], [[PORT], [PORT]]);
    edit(other, { id, scope: 'project' });
    assert.deepEqual([active(here.soul), getMemory(other, { id }).importance], [[], 9]);
    assert.deepEqual(
      historyOf(other, { id }).map(({ kind }) => kind),
      ['created', 'moved', 'moved'],
    );
  });

  it('shows a memory once when its move was cut short', async () => {
    const { id } = say(PORT);
    const write = here.soul.write.bind(here.soul);
    here.soul.write = (scope, work) => (scope === 'general' ? write(scope, work) : assert.fail('killed'));
    assert.throws(() => edit(here.soul, { id, scope: 'general' }), /killed/);
    const soul = await here.box.open();
    assert.deepEqual(
      listMemories(soul).map(({ scope }) => scope),
      ['general'],
    );
    assert.equal(countMemories(soul)[0].count, 1);
    forget(soul, { ids: [id] });
    assert.deepEqual(active(soul), []);
  });
});

describe('a flagged pair', () => {
  const here = useSandbox();
  let older: string;
  let newer: string;

  beforeEach(() => {
    older = observe(here.soul, { content: PORT }).id;
    newer = observe(here.soul, { content: NEW_PORT, type: 'procedural' }).id;
  });

  it('is listed with its reason, and shows on both memories', () => {
    const [conflict] = listConflicts(here.soul);
    assert.deepEqual([conflict.old.conflictsWith, conflict.new.conflictsWith], [[newer], [older]]);
    assert.match(conflict.reason, /4100 → 4200/);
  });

  for (const [keep, remaining] of [
    ['new', [NEW_PORT]],
    ['old', [PORT]],
    ['both', [PORT, NEW_PORT]],
  ] as const) {
    it(`is resolved by keeping ${keep}, and that can be undone`, () => {
      resolveConflict(here.soul, { id: keep === 'old' ? newer : listConflicts(here.soul)[0].id, keep });
      assert.deepEqual([active(here.soul), listConflicts(here.soul)], [remaining, []]);
      undo(here.soul);
      assert.equal(listConflicts(here.soul).length, 1);
    });
  }

  it('once kept is not flagged again, by a repeat, an edit or an enrichment', () => {
    resolveConflict(here.soul, { id: newer, keep: 'both' });
    observe(here.soul, { content: PORT });
    edit(here.soul, { id: newer, content: `${NEW_PORT}.` });
    assert.equal(observe(here.soul, { content: `${PORT} over TLS` }).action, 'MERGED');
    assert.deepEqual([listConflicts(here.soul), active(here.soul).length], [[], 2]);
  });

  it('leaves review when one side is deleted', () => {
    forget(here.soul, { ids: [older] });
    assert.deepEqual(listConflicts(here.soul), []);
    assert.throws(() => resolveConflict(here.soul, { id: newer, keep: 'old' }), { code: 'not-found' });
  });
});
