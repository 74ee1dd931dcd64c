import assert from 'node:assert/strict';
import fs from 'node:fs';
import { getMemory } from '../../../src/app/catalog/present';
import { forget } from '../../../src/app/edit/forget';
import { undo } from '../../../src/app/history/undo';
import { recordDecision, recordOutcome } from '../../../src/app/observe/decisions';
import { context, think } from '../../../src/app/recall/context';
import { observe, useSandbox } from '../../support/soul';

describe('decisions', () => {
  const here = useSandbox();
  const decided = (decision: string, fields = {}) => recordDecision(here.soul, { decision, ...fields }).memory.id;
  const resolve = (id: string, fields: object) => recordOutcome(here.soul, { id, ...fields }).memory.decision!;

  it("show their reason, their id and the latest outcome's lessons first", async () => {
    const id = decided('Cache the sessions', { context: 'Logins are slow' });
    resolve(id, { status: 'success', lessons: ['A', 'B', 'C'] });
    assert.match(
      context(here.soul).markdown,
      /Decisions in Force\n\n- Cache the sessions .*\n {2}Reason: Logins are slow/,
    );
    resolve(id, { status: 'failure', lessons: ['D'] });
    const { markdown } = await think(here.soul, { topic: 'sessions' });
    assert.ok(markdown.endsWith(`(failure)\n  Lessons: D; A; B\n  Reason: Logins are slow\n  Id: ${id}`), markdown);
    assert.equal(context(here.soul).markdown, '');
    assert.notEqual(decided('Cache the sessions'), id);
  });

  it('are recorded once, and can be replaced in a way that can be undone', async () => {
    const old = decided('Keep the sessions in memory', { context: 'One node' });
    assert.equal(decided('keep the sessions in memory.', { context: 'It is simple' }), old);
    assert.equal(resolve(old, { status: 'success' }).context, 'One node\nIt is simple');
    const { memory, changeId } = recordDecision(here.soul, { decision: 'Keep the sessions in Redis', replaces: old });
    const { markdown } = await think(here.soul, { topic: 'sessions' });
    assert.match(
      markdown,
      new RegExp(`in memory\\*\\* -> replaced \\(replaced\\)[^]*Id: ${old}, replaced by ${memory.id}`),
    );
    assert.doesNotMatch(context(here.soul).markdown, /in memory/);
    undo(here.soul, { change: changeId });
    assert.match(context(here.soul).markdown, /in memory/);
  });

  it('start pending, and take an outcome that can be undone', () => {
    const id = decided('Cache the sessions', { context: 'Logins are slow', entities: ['redis', 'redis'] });
    const { type, decision } = getMemory(here.soul, { id });
    const pending = {
      context: 'Logins are slow',
      entities: ['redis'],
      status: 'pending',
      outcome: null,
      lessons: [],
      resolvedAt: null,
    };
    assert.deepEqual([type, decision], ['episodic', pending]);
    const { resolvedAt, status } = resolve(id, { status: 'failure', outcome: 'Stale logins' });
    assert.ok(status === 'failure' && Date.parse(resolvedAt!) > 0);
    undo(here.soul, {});
    assert.deepEqual(getMemory(here.soul, { id }).decision, pending);
  });

  it('lose no lesson to a later outcome', () => {
    const id = decided('Cache the sessions');
    resolve(id, { status: 'partial', outcome: 'Faster', lessons: ['Set a TTL'] });
    const { status, outcome, lessons } = resolve(id, { lessons: ['Set a TTL', 'Watch evictions'] });
    assert.deepEqual([status, outcome, lessons], ['partial', 'Faster', ['Set a TTL', 'Watch evictions']]);
  });

  it('keep no secret', () => {
    const url = 'postgres://app:hunter2secret@db/app';
    const { memory, redacted } = recordDecision(here.soul, { decision: `Use ${url}`, context: url, entities: [url] });
    resolve(memory.id, { status: 'unknown', outcome: url, lessons: [url] });
    assert.equal(redacted, 3);
    for (const [file, bytes] of here.box.files()) assert.ok(!bytes.includes('hunter2secret'), file);
  });

  it('refuse an outcome that makes no sense', () => {
    const id = decided('Cache the sessions');
    assert.throws(() => resolve(id, { outcome: 'Fine' }), /status is required.*success, failure, partial, unknown/);
    assert.throws(() => resolve(id, { status: 'pending' }), /status must be one of/);
    assert.throws(
      () => resolve(observe(here.soul, { content: 'A fact' }).id, { status: 'success' }),
      /is not a decision/,
    );
    forget(here.soul, { ids: [id] });
    assert.throws(() => resolve(id, { status: 'success' }), /is deleted/);
  });

  it('are recorded, resolved and thought about on the command line', () => {
    const { id } = here.box.json(['decide', 'Scale by queue depth', '--entity', 'kubernetes', '--entity', 'KEDA']);
    here.box.json([
      'outcome',
      id.slice(0, 6),
      '--status',
      'success',
      '--outcome',
      'Cheaper',
      '--lesson',
      'A',
      '--lesson',
      'B',
    ]);
    assert.match(
      here.box.run(['think', 'keda']).stdout,
      /\*\*Scale by queue depth\*\* -> Cheaper \(success\)\n {2}Lessons: A; B\n {2}Id: \w{12}\n$/,
    );
    assert.equal(here.box.json(['recall', 'queue']).memories[0].id, id);
    assert.match(here.box.json(['context']).markdown, /Decisions in Force\n\n- Scale by queue depth/);
  });

  describe('under Past Decisions', () => {
    const section = async (topic: string) =>
      /## Past Decisions[^]*?(?=\n\n## |$)/.exec((await think(here.soul, { topic })).markdown)?.[0];
    const titles = async (topic: string) => (await section(topic))?.match(/(?<=^- \*\*).*(?=\*\*)/gm) ?? [];

    it('show a match with its outcome and first 3 lessons, and a pending one as pending', async () => {
      decided('Move the batch jobs to spot nodes', { entities: ['Kubernetes'] });
      const lessons = ['Keep two nodes', 'Alert early', 'Load-test first', 'Tell finance'];
      resolve(decided('Scale Kubernetes by queue depth'), { status: 'success', outcome: 'Half the cost', lessons });
      assert.equal(
        (await section('kubernetes?'))?.replace(/\n {2}Id: \w{12}/g, ''),
        '## Past Decisions\n\n' +
          '- **Scale Kubernetes by queue depth** -> Half the cost (success)\n' +
          '  Lessons: Keep two nodes; Alert early; Load-test first\n' +
          '- **Move the batch jobs to spot nodes** -> pending (pending)',
      );
    });

    it('have no heading with no match', async () => {
      decided('Use the spot nodes');
      forget(here.soul, { ids: [decided('Drop the billing cron')] });
      for (const topic of ['billing', 'what should the team use?', 'pot', '?!'])
        assert.equal(await section(topic), undefined, topic);
    });

    it('show once a decision that two keywords find', async () => {
      decided('Keep Redis for sessions');
      assert.deepEqual(await titles('redis session'), ['Keep Redis for sessions']);
    });

    it('are followed by the other decisions that bear on the topic', async () => {
      decided('Cache in process', { context: 'Memcached was too slow' });
      decided('Move CI to Buildkite');
      for (const text of ['Redis one', 'Redis two', 'Redis three', 'Redis four']) decided(text);
      for (const [topic, title] of [
        ['Memcached', 'Cache in process'],
        ['CI', 'Move CI'],
        ['redis', 'Redis one'],
      ])
        assert.match(
          (await think(here.soul, { topic })).markdown,
          new RegExp(`## Related Decisions\\n\\n- \\*\\*${title}`),
        );
    });

    it('take the 3 newest for each keyword', async () => {
      for (const text of ['Redis one', 'Kafka one', 'Redis two', 'Redis three', 'Redis four']) decided(text);
      assert.deepEqual(await titles('redis or kafka'), ['Redis four', 'Redis three', 'Redis two', 'Kafka one']);
    });

    it('go by the first 5 distinct keywords', async () => {
      const names = ['alpha', 'bravo', 'charlie', 'delta', 'echo', 'foxtrot'];
      for (const name of names) decided(name);
      assert.deepEqual(await titles('the Alpha, alpha and bravo: charlie (delta) or echo foxtrot'), names.slice(0, 5));
    });

    it('skip short words, except where two characters make a word', async () => {
      for (const text of ['Adopt AI and ML tools', '数据库每天备份', '배포는 금요일']) decided(text);
      assert.deepEqual(await titles('ai ml'), []);
      assert.deepEqual([await titles('如何备份'), await titles('배포')], [['数据库每天备份'], ['배포는 금요일']]);
    });

    it('find an identifier, a compound or a name however it is written', async () => {
      for (const text of ['Raise maxRetryCount', 'Add a rate limit', 'Rate the vendors', 'Leave k8s']) decided(text);
      assert.deepEqual(await titles('Kubernetes'), ['Leave k8s']);
      assert.deepEqual(
        [await titles('retries'), await titles('rate-limiting')],
        [['Raise maxRetryCount'], ['Add a rate limit']],
      );
    });

    it('are never passed off as absent when the memories cannot be read', async () => {
      decided('Keep Redis for sessions');
      fs.writeFileSync(here.box.json(['doctor']).database, 'not a database');
      const { status, stdout, stderr } = here.box.run(['think', 'redis']);
      assert.deepEqual([status, stdout], [1, '']);
      assert.match(stderr, /soul doctor/);
    });
  });
});
