import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { endpointModel } from '../../src/model/endpoint';
import { askWithin } from '../../src/model/model';
import { completion, useModelServer } from '../support/model-server';

describe('an OpenAI-compatible endpoint', () => {
  const server = useModelServer();
  const ask = (prompt, { url = server.url, key = undefined, seconds = 20 } = {}) =>
    askWithin(endpointModel({ url, name: 'small', key }), seconds)(prompt);

  it('gets the required fields and no others, and the key as a bearer token', async () => {
    server.answer = () => 'Hello';
    assert.equal(await ask('Hi', { key: 'open-sesame' }), 'Hello');
    const [{ method, path, headers, body }] = server.requests;
    assert.deepEqual([method, path, headers.authorization], ['POST', '/v1/chat/completions', 'Bearer open-sesame']);
    assert.deepEqual(body, { model: 'small', messages: [{ role: 'user', content: 'Hi' }], stream: false });
  });

  it('is found from a bare host, a base or the full address, and gets no key when there is none', async () => {
    server.answer = () => 'Hello';
    const { origin } = new URL(server.url);
    for (const path of ['', '/v1/', '/v1/chat/completions', '/openai/v1?version=2'])
      await ask('Hi', { url: origin + path });
    assert.deepEqual(
      server.requests.map(({ path }) => path),
      [...Array(3).fill('/v1/chat/completions'), '/openai/v1/chat/completions?version=2'],
    );
    assert.equal(server.requests[0].headers.authorization, undefined);
  });

  it('never gets a secret', async () => {
    server.answer = () => 'Hello';
    await ask('The database is postgres://app:hunter2secret@db/app');
    assert.equal(server.requests[0].prompt, 'The database is postgres://app:[REDACTED]@db/app');
  });

  it('has its reasoning dropped', async () => {
    server.answer = () => '<think>Let me see {"a": 1}</think>\n\nHello';
    assert.equal(await ask('Hi'), 'Hello');
  });

  for (const [name, reply, message] of [
    ["OpenAI's error", { status: 429, body: { error: { message: 'Slow down', type: 'rate' } } }, /HTTP 429: Slow down/],
    ["Ollama's error", { status: 404, body: { error: 'model not found' } }, /HTTP 404: model not found/],
    ['an error page', { status: 502, body: '<html>' }, /HTTP 502: Bad Gateway/],
    ['a quoted key', { status: 401, body: { error: 'Bad key open-sesame' } }, /Bad key \[REDACTED\]$/],
    ['a web page', { body: '<html>' }, /not a chat completion/],
    ['no choices', { body: { choices: [] } }, /not a chat completion/],
    ['a refusal', { body: completion(null, { message: { content: null, refusal: 'No' } }) }, /refused: No/],
    ['a cut reply', { body: completion('{"fa', { finish_reason: 'length' }) }, /cut short/],
    ['an endless reply', { body: completion('a'.repeat(2 ** 21)) }, /over 1 MB/],
    ['a redirect, without following it', { status: 307, headers: { location: '/elsewhere' }, body: '' }, /HTTP 307/],
  ]) {
    it(`reports ${name}`, async () => {
      server.answer = () => reply;
      await assert.rejects(ask('Hi', { key: 'open-sesame' }), message);
      assert.equal(server.requests.length, 1);
    });
  }

  it('is given up on when it does not answer', async () => {
    server.answer = () => undefined;
    await assert.rejects(ask('Hi', { seconds: 0.1 }), /did not answer within 0.1 s/);
  });
});

describe('the default time limit', () => {
  afterEach(() => mock.timers.reset());

  it('leaves a model time to load for its first answer, and not for later ones', async () => {
    mock.timers.enable({ apis: ['setTimeout', 'Date'] });
    const ask = askWithin({ complete: () => new Promise((resolve) => setTimeout(resolve, 60_000, 'Hi')) }, undefined);
    const first = ask('Hello');
    mock.timers.tick(60_000);
    assert.equal(await first, 'Hi');
    const second = ask('Hello');
    mock.timers.tick(15_000);
    await assert.rejects(second, /did not answer within 15 s/);
  });
});
