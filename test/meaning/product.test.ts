// Soul with its models on, through the command and a real MCP client.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { textKeyOf } from '../../src/store/index/text-keys';
import { VectorFile } from '../../src/meaning/vectors';
import { eventually } from '../support/editor/eventually';
import { connect } from '../support/mcp';
import { Sandbox } from '../support/soul';
import { stopHelper } from './support';

describe('Soul with meaning on', () => {
  let box: Sandbox;
  let folder: string;
  let projects = 0;
  const json = (args: string[], input?: string) => box.json(args, { cwd: folder, input });
  const batch = (facts: object[]) =>
    box
      .run(['observe', '--batch', '-', '--json'], {
        cwd: folder,
        input: facts.map((fact) => JSON.stringify(fact)).join('\n'),
      })
      .stdout.trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const found = (query: string) => json(['recall', query]).memories.map(({ content }) => content);

  // One home, so that the models load once.
  before(() => delete (box = new Sandbox()).env.SOUL_MEANING);
  beforeEach(() => (folder = box.mkdir(`project-${++projects}`)));
  after(async () => {
    await stopHelper(box.home);
    box.remove();
  });

  const LIMIT = 'API rate limit is 100 requests per minute per key';
  const SHORT = "Keep answers short, the user doesn't like long explanations";
  const [FIRST, REWORDED] = [
    'The API returns dates in ISO 8601 format',
    'Dates from the API are formatted as ISO 8601',
  ];

  it('merges a rewording, flags a reworded contradiction and finds by meaning, for an MCP client', async () => {
    const { call, client } = await connect(box, { cwd: folder });
    try {
      const observe = (content: string, fields = {}) => call('soul_observe', { content, ...fields });
      const first = await observe(FIRST);
      const merged = await observe(REWORDED);
      assert.deepEqual([merged.action, merged.matchId], ['MERGED', first.id]);
      const limit = await observe(LIMIT);
      assert.equal((await call('soul_recall', { query: 'throttling' })).memories[0].id, limit.id);
      const { contradictions } = await observe('We bumped the per-key rate limit to 500 rpm');
      assert.deepEqual(
        contradictions.map(({ id }) => id),
        [limit.id],
      );
    } finally {
      await client.close();
    }
  });

  it('flags a reworded contradiction that is retained, or said in an interaction', () => {
    for (const [domain, args] of Object.entries({ a: ['retain'], b: ['observe', '--user-input'] })) {
      const { id } = json(['observe', 'The office is closed on weekends', '-d', domain]);
      const { results } = json([...args, 'Remember that the office is open every Saturday', '-d', domain]);
      assert.equal(results[0].contradictions[0]?.id, id);
    }
  });

  it('flags a reworded contradiction that is imported', () => {
    json(['observe', 'The office is closed on weekends']);
    fs.writeFileSync(path.join(folder, 'notes.md'), '- The office is open every Saturday\n');
    assert.equal(json(['import', 'notes.md']).flagged, 1);
  });

  it('finds a shared memory by its meaning, and flags an agent who contradicts it in other words', async () => {
    const file = path.join(folder, '.soul/shared/office.md');
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, 'The office is closed on weekends');
    assert.deepEqual(found('can I come in to the workplace on Sunday'), ['The office is closed on weekends']);
    const { call, refusal, client } = await connect(box, { cwd: folder });
    try {
      const { contradictions } = await call('soul_observe', { content: 'The office is open every Saturday' });
      assert.match(await refusal('soul_forget', { id: contradictions[0].id }), /only a person/);
    } finally {
      await client.close();
    }
    assert.equal(json(['conflicts']).length, 1);
    assert.equal(fs.readFileSync(file, 'utf8'), 'The office is closed on weekends');
  });

  it('keeps a flag that only the judge raised through an edit that does not answer it', () => {
    const [, { id, contradictions }] = batch([
      { content: LIMIT },
      { content: 'We bumped the per-key rate limit to 500 rpm' },
    ]);
    assert.equal(contradictions.length, 1);
    json(['edit', id, '--content', 'We raised the per-key rate limit to 500 rpm']);
    assert.equal(json(['conflicts']).length, 1);
  });

  it('decides the same way in a batch and in Tidy', () => {
    assert.equal(batch([{ content: FIRST }, { content: REWORDED }])[1].action, 'MERGED');
    batch([FIRST, REWORDED].map((content) => ({ content, domain: 'raw', dedup: false })));
    assert.deepEqual(
      json(['tidy']).steps.map(({ action }) => action),
      ['merge'],
    );
  });

  it('names what is near in another domain, which same-as then merges after the fact', () => {
    const { id } = json(['observe', FIRST, '--domain', 'reviews']);
    const { action, related } = json(['observe', REWORDED]);
    assert.deepEqual([action, related.map((each) => each.id)], ['CREATED', [id]]);
    assert.equal(json(['observe', REWORDED, '--same-as', id]).action, 'MERGED');
    assert.deepEqual(
      json(['list']).map(({ content }) => content),
      [REWORDED],
    );
  });

  it('finds by meaning, keeps an exact name first, and says when nothing bears on a query', () => {
    batch(
      [LIMIT, SHORT, 'maxRetryCount is 3', 'maxRetryDelay is 30 seconds', 'The office plants need water'].map(
        (content) => ({ content }),
      ),
    );
    assert.equal(found('how verbose should I be')[0], SHORT);
    assert.equal(found('what is maxRetryCount set to?')[0], 'maxRetryCount is 3');
    assert.deepEqual(found('Who painted the Sistine Chapel?'), []);
    assert.match(box.run(['think', 'Who painted the Sistine Chapel?'], { cwd: folder }).stderr, /Nothing is known/);
  });

  it('fills missing vectors in the background, and a purge reaches them', async () => {
    const [{ id }] = batch(
      [LIMIT, ...Array.from({ length: 60 }, (_, i) => `Shelf ${i} holds jars`)].map((content) => ({
        content,
        dedup: false,
      })),
    );
    await eventually(() => assert.equal(json(['doctor']).meaning.missingVectors, 0), 120_000);
    assert.deepEqual(json(['index']), { total: 61, indexed: 0 });
    const { project, meaning } = json(['doctor']);
    assert.equal(meaning.state, 'running');
    const vectors = new VectorFile(box.home, project.id);
    assert.ok(vectors.get(textKeyOf(LIMIT)));
    json(['forget', id, '--purge', '--yes']);
    assert.equal(vectors.get(textKeyOf(LIMIT)), undefined);
  });

  it('goes by words when it is turned off', () => {
    json(['config', 'meaning.enabled', 'false']);
    try {
      assert.deepEqual(
        batch([{ content: FIRST }, { content: REWORDED }]).map(({ action }) => action),
        ['CREATED', 'CREATED'],
      );
      assert.equal(json(['doctor']).meaning.state, 'off');
    } finally {
      json(['config', 'meaning.enabled', '']);
    }
  });

  it('goes by words where the models are missing, and says so once', () => {
    const broken = new Sandbox();
    try {
      const dist = broken.mkdir('dist');
      for (const name of ['cli.js', 'sql-wasm.wasm'])
        fs.copyFileSync(path.join(__dirname, '../../dist', name), path.join(dist, name));
      const env = { ...broken.env, SOUL_MEANING: undefined };
      const said = [4100, 4200, 4300].map((port) =>
        spawnSync(process.execPath, [path.join(dist, 'cli.js'), 'observe', `The port is ${port}`], {
          cwd: broken.folder,
          env,
          encoding: 'utf8',
        }),
      );
      assert.deepEqual(
        said.map(({ status, stderr }) => [status, /by words alone/.test(stderr)]),
        [
          [0, false],
          [0, true],
          [0, false],
        ],
      );
      assert.match(said[2].stdout, /superseded/);
    } finally {
      broken.remove();
    }
  });
});
