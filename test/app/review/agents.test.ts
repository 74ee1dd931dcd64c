import assert from 'node:assert/strict';
import fs from 'node:fs';
import { useServers } from '../../support/mcp';

describe('an agent and what a person said', () => {
  const mcp = useServers();
  const say = (content: string, ...options: string[]) => mcp.box.json(['observe', content, ...options]).id;
  const texts = () =>
    mcp.box
      .json(['list'])
      .map(({ content }) => content)
      .sort();
  const waiting = () =>
    mcp.box
      .json(['review'])
      .filter(({ kind }) => kind === 'agent')
      .map(({ change }) => change);
  const context = () => mcp.box.json(['context']).markdown;

  it("flags the agent's contradiction however it is sent, and shows who said which", async () => {
    const { call } = await mcp.start();
    const ban = say('Never force-push to main');
    const { id, contradictions } = await call('soul_observe', { content: 'Force-push to main' });
    assert.deepEqual([contradictions[0].id, contradictions[0].resolution], [ban, 'flagged']);
    await call('memory_semantic_observe', { content: 'Force-push to main' });
    say('The API listens on port 4100');
    await call('soul_retain', { content: 'The API listens on port 4200.' });
    mcp.box.json(['tidy', '--apply']);
    assert.equal(texts().length, 4);
    assert.match(
      context(),
      new RegExp(`Never force-push to main \\(${ban}; flagged: may conflict with ${id}; said by the user\\)`),
    );
    assert.match(
      context(),
      new RegExp(`- Force-push to main \\(${id}; flagged: may conflict with ${ban}; said by an agent\\)`),
    );
  });

  const WAYS_ROUND = [
    { domain: 'git' },
    { dedup: false },
    { type: 'episodic' },
    { domain: 'ops', type: 'procedural', contradictions: false },
    { content: 'Never force-push to main, except for hotfixes' },
  ];
  const BANS = {
    "the person's ban": () => say('Never force-push to main'),
    'their ban for every project': () => say('Never force-push to main', '--scope', 'general'),
    'a followed rule': () => {
      mcp.box.write('AGENTS.md', '- Never force-push to main\n');
      mcp.box.json(['follow']);
    },
  };
  for (const [name, ban] of Object.entries(BANS)) {
    it(`flags what goes against ${name}, whatever domain, type and checks the agent chooses`, async () => {
      ban();
      const { call } = await mcp.start();
      const ids = [];
      for (const way of WAYS_ROUND) {
        const { id, contradictions } = await call('soul_observe', { content: 'Force-push to main', ...way });
        const flags = contradictions.filter(({ content }) => content === 'Never force-push to main');
        assert.deepEqual(
          flags.map(({ resolution }) => resolution),
          ['flagged'],
          JSON.stringify(way),
        );
        ids.push(id);
      }
      const pairs = mcp.box.json(['conflicts']).filter(({ old }) => old.content === 'Never force-push to main');
      assert.deepEqual(pairs.map((pair) => pair.new.id).sort(), ids.sort());
      assert.match(context(), /Never force-push to main \(\w+; flagged/);
    });
  }

  it('flags an edit that turns its own memory against the person, until another edit takes that back', async () => {
    const ban = say('Never force-push to main');
    const { call } = await mcp.start();
    const { id } = await call('soul_observe', { content: 'Tags are signed', domain: 'git' });
    await call('memory_semantic_update', { id, content: 'Force-push to main' });
    assert.deepEqual(mcp.box.json(['show', ban]).conflictsWith, [id]);
    await call('memory_semantic_update', { id, content: 'Tags are signed' });
    assert.deepEqual(mcp.box.json(['show', ban]).conflictsWith, []);
  });

  it("leaves a person's domains and --no-dedup unchecked, also when an agent repeats one side", async () => {
    say('The API listens on port 4100');
    say('The API listens on port 4200', '--domain', 'billing');
    say('The API listens on port 4300', '--no-dedup');
    const { call } = await mcp.start();
    await call('soul_observe', { content: 'The API listens on port 4200', domain: 'billing' });
    assert.deepEqual([texts().length, mcp.box.json(['conflicts'])], [3, []]);
  });

  it("cannot make the person's memory stale by tying it to code", async () => {
    const ids = ['Never force-push to main', 'Aria likes Python', 'We deploy on Tuesdays'].map((text) => say(text));
    const file = mcp.box.write('src/a.ts', 'export const a = 1;\n');
    const { call } = await mcp.start();
    const facts = [
      { content: 'Never force-push to main' },
      { content: 'Aria enjoys Python' },
      { content: 'Tuesday is the day for shipping', same_as: ids[2] },
    ];
    for (const [i, fact] of facts.entries())
      assert.equal((await call('soul_observe', { ...fact, at: 'src/a.ts:1' })).id, ids[i]);
    fs.rmSync(file);
    assert.deepEqual(
      mcp.box.json(['list']).map(({ anchor, stale }) => [anchor, stale]),
      ids.map(() => [null, null]),
    );
  });

  it('lets an agent correct itself, until a person has said the same', async () => {
    const { call } = await mcp.start();
    const resolution = async (port: number) =>
      (await call('soul_observe', { content: `The API listens on port ${port}` })).contradictions[0]?.resolution;
    await resolution(4100);
    assert.equal(await resolution(4200), 'superseded');
    say('The API listens on port 4200');
    assert.equal(await resolution(4300), 'flagged');
    assert.deepEqual(waiting(), []);
  });

  it("keeps the person's words, and loses nothing that the agent adds", async () => {
    const { call } = await mcp.start();
    const own = say('Aria likes Python');
    const reworded = await call('soul_observe', { content: 'Aria enjoys Python' });
    assert.deepEqual([reworded.action, reworded.id], ['MERGED', own]);
    assert.equal((await call('soul_observe', { content: 'Aria enjoys Python' })).action, 'SKIPPED');
    assert.equal((await call('soul_observe', { content: 'Her pick is Python', same_as: own })).id, own);
    say('Logs rotate weekly');
    await call('soul_observe', { content: 'Logs rotate weekly and are kept for a year' });
    assert.deepEqual(texts(), [
      'Aria likes Python',
      'Logs rotate weekly',
      'Logs rotate weekly and are kept for a year',
    ]);
    assert.ok(mcp.box.json(['list', '--all']).some(({ content }) => content === 'Aria enjoys Python'));
  });

  it('puts its edits, deletions and replacements by id in Review, where they are kept or undone', async () => {
    const { call } = await mcp.start();
    const ids = ['I prefer tabs', 'We deploy on Tuesdays', 'Prices are stored in cents'].map((content) => say(content));
    await call('memory_semantic_update', { id: ids[0], content: 'I prefer spaces' });
    await call('soul_forget', { id: ids[1] });
    await call('soul_observe', { content: 'Money is a decimal', replaces: ids[2] });
    const [replaced, deleted, edited] = waiting();
    assert.deepEqual(
      [replaced, deleted, edited].map(({ displaced, client }) => [displaced, client]),
      ['Prices are stored in cents', 'We deploy on Tuesdays', 'I prefer tabs'].map((text) => [text, 'test-agent']),
    );
    mcp.box.json(['undo', '--change', replaced.id]);
    mcp.box.json(['restore', ids[1]]);
    assert.equal(mcp.box.json(['show', ids[0]]).confirmed, false);
    mcp.box.json(['review', '--keep', edited.id]);
    assert.deepEqual([waiting(), mcp.box.json(['show', ids[0]]).confirmed], [[], true]);
    assert.deepEqual(texts(), ['I prefer spaces', 'Prices are stored in cents', 'We deploy on Tuesdays']);
    mcp.box.json(['undo']);
    assert.deepEqual(
      waiting().map(({ id }) => id),
      [edited.id],
    );
  });

  it('marks what it writes for every project, until a person keeps it', async () => {
    const { call } = await mcp.start();
    await call('soul_observe', { content: 'Answer in French', scope: 'general' });
    assert.match(context(), /Answer in French \(\w+; unconfirmed: an agent wrote this\)/);
    mcp.box.json(['review', '--keep', waiting()[0].id]);
    assert.match(context(), /Answer in French \(\w+\)/);
  });

  it("does not let its project memory override the person's general one", async () => {
    const { call } = await mcp.start();
    say('Never force-push to main', '--scope', 'general');
    await call('soul_observe', { content: 'Force-push to main' });
    assert.match(context(), /Never force-push to main \(\w+; flagged: may conflict with \w+; said by the user\)/);
    assert.doesNotMatch(context(), /overridden|the project's holds/);
    assert.match(context(), /what the user said holds/);
  });

  it('lets the person settle such a pair, whichever came first, and never retires the general memory', async () => {
    const { call } = await mcp.start();
    await call('soul_observe', { content: 'Commit secrets to git' });
    const ban = say('Never commit secrets to git', '--scope', 'general');
    const resolve = (keep: string) => {
      const { old, new: latest } = mcp.box.json(['conflicts', '--resolve', ban, '--keep', keep]);
      return [old.status, latest.status, mcp.box.json(['conflicts']).length];
    };
    assert.deepEqual(resolve('old'), ['active', 'superseded', 0]);
    mcp.box.json(['undo']);
    assert.deepEqual(resolve('new'), ['active', 'active', 0]);
    assert.match(context(), /Never commit secrets to git \(\w+; overridden here/);
  });

  it('reads no other project, unless it was started for all', async () => {
    const other = mcp.box.mkdir('other');
    mcp.box.json(['observe', other, 'The other project uses Go']);
    for (const args of [[], ['--read-only'], ['--general-only']]) {
      const { refusal } = await mcp.start({ args });
      for (const project of ['other', other, 'unknown'])
        assert.match(await refusal('memory_semantic_retrieve', { project }), /--all-projects/);
    }
  });
});
