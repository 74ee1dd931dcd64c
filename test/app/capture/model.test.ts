import assert from 'node:assert/strict';
import { observeInteraction } from '../../../src/app/capture/interaction';
import { retain } from '../../../src/app/capture/retain';
import { setConfigValue } from '../../../src/app/upkeep/config';
import { listDocuments } from '../../../src/app/capture/documents';
import { forget } from '../../../src/app/edit/forget';
import { listMemories } from '../../../src/app/recall/list';
import { useClock } from '../../support/clock';
import { useModelServer } from '../../support/model-server';
import { active, observe, useSandbox } from '../../support/soul';

const CHANGE = 'nudge_interval changed from 10 to 20';

/** Names the topic, and takes every line for a fact. */
const obliging = (topic) => (prompt) => {
  if (prompt.includes('Existing keys')) return JSON.stringify({ topic });
  const lines = [...prompt.matchAll(/^(\d+)\. (.*)/gm)];
  return JSON.stringify({ facts: lines.map(([, line, content]) => ({ line, type: 'semantic', content })) });
};

describe('retaining with a model', () => {
  const here = useSandbox();
  const server = useModelServer();
  const setClock = useClock();
  const set = (key, value) => setConfigValue(here.soul, key, value);
  const say = (session, content, options?) =>
    retain(here.soul, { session, content, document_id_strategy: 'topic' }, options);
  beforeEach(() => {
    set('model.url', server.url);
    set('model.name', 'small');
    server.answer = obliging('nudge-interval');
  });

  it('converges on a topic across days, and shows the model the keys in use', async () => {
    setClock('2026-03-02T12:00:00');
    const first = await say('monday', CHANGE);
    setClock('2026-03-05T12:00:00');
    server.answer = obliging('Nudge Interval');
    const second = await say('thursday', 'nudge_interval changed from 20 to 30');
    assert.deepEqual([second.strategy, second.documentId, second.warnings], ['topic', first.documentId, []]);
    assert.match(server.requests.at(-2).prompt, /Existing keys: nudge-interval/);
    server.answer = obliging('releases');
    await say('friday', 'We deploy on Tuesdays.');
    assert.deepEqual(
      listDocuments(here.soul)
        .map(({ topic }) => topic)
        .sort(),
      ['nudge-interval', 'releases'],
    );
  });

  it('makes no second call for the same text, from any session or process', async () => {
    await say('a', `${CHANGE}. It is a whole number.`);
    const calls = server.requests.length;
    await say('a', `${CHANGE}. It is a whole number.`);
    here.soul = await here.box.open();
    assert.equal((await say('b', `${CHANGE}. It is a whole number.`)).strategy, 'topic');
    assert.equal(server.requests.length, calls);
    assert.deepEqual(
      listMemories(here.soul, {}).map(({ seenCount }) => seenCount),
      [2, 2],
    );
  });

  it('asks about the new sentences of a transcript only, and only about the user’s', async () => {
    server.answer = () => '{"facts": []}';
    await retain(here.soul, { session: 'a', content: 'User: First words.' });
    await retain(here.soul, { session: 'a', content: 'User: First words.\nAssistant: A claim.\nUser: Second words.' });
    assert.match(server.requests[1].prompt, /<lines>\n1\. Second words\.\n<\/lines>/);
  });

  it('does not observe a session’s sentences again when its topic drifts', async () => {
    forget(here.soul, { ids: [(await say('a', `${CHANGE}.`)).results[0].id] });
    server.answer = obliging('releases');
    await say('a', `${CHANGE}. We deploy on Tuesdays.`);
    assert.deepEqual(active(here.soul), ['We deploy on Tuesdays.']);
  });

  for (const [name, arrange, why] of [
    ['absent', () => set('model.url', ''), /no model is turned on/],
    ['slow', () => (set('model.timeoutSeconds', '0.2'), (server.answer = () => undefined)), /did not answer/],
    ['failing', () => (server.answer = () => ({ status: 500, body: { error: 'out of memory' } })), /out of memory/],
    ['talking nonsense', () => (server.answer = () => 'Well, that rather depends on what you mean!'), /not a topic/],
  ]) {
    it(`falls back to the date and the rules when the model is ${name}`, async () => {
      arrange();
      const { strategy, documentId, warnings } = await say('a', CHANGE);
      assert.equal(strategy, 'date');
      assert.match(documentId, /-\d{4}-\d\d-\d\d$/);
      assert.match(warnings[0], why);
      assert.deepEqual(active(here.soul), [CHANGE]);
    });
  }

  it('sends the model no secret, and stores none that it sends', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    await say('a', `User: The deploy token is ${token}.\nAssistant: I will use ${token}.`);
    await observeInteraction(here.soul, { user_input: `The bot signs in with ${token}`, agent_output: token });
    assert.equal(server.requests.length, 3);
    assert.ok(server.requests.every(({ prompt }) => prompt.includes('[REDACTED]') && !prompt.includes(token)));

    server.answer = () =>
      JSON.stringify({ facts: [{ line: 1, type: 'semantic', content: `The CI job signs in with ${token}` }] });
    await retain(here.soul, { content: 'The CI job signs in with a token.' });
    for (const [file, bytes] of here.box.files()) assert.ok(!bytes.includes(token), file);
  });

  it('holds up no other writer while it waits', async () => {
    const other = await here.box.open();
    server.answer = (prompt) => (observe(other, { content: 'We use pnpm' }), obliging('nudges')(prompt));
    await say('a', CHANGE);
    assert.deepEqual(active(here.soul), ['We use pnpm', CHANGE]);
  });

  it('writes nothing when it is cancelled', async () => {
    const controller = new AbortController();
    server.answer = () => controller.abort(new Error('Cancelled'));
    await assert.rejects(say('a', CHANGE, { signal: controller.signal }), /Cancelled/);
    assert.deepEqual([active(here.soul), listDocuments(here.soul)], [[], []]);
  });

  it('refuses an address with no model name', async () => {
    set('model.name', '');
    await assert.rejects(say('a', CHANGE), /no model\.name/);
  });
});
