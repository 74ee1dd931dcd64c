import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { obtain } from '../../src/meaning/build/download';

const CONTENT = Buffer.from('weights '.repeat(1000));
const sha256 = createHash('sha256').update(CONTENT).digest('hex');
const SOURCE = { repository: 'some/model', revision: 'abc', path: 'onnx/model.onnx', bytes: CONTENT.length, sha256 };

describe("the build's download of a model", () => {
  let folder, hub, answers, asked, progress;
  const urlOf = (server) => `http://127.0.0.1:${server.address().port}`;
  const get = (env = {}) =>
    obtain(SOURCE, { folder, env: { HF_ENDPOINT: urlOf(hub), ...env }, report: (line) => progress.push(line) });

  beforeEach(async () => {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'soul-test-'));
    [answers, asked, progress] = [[], [], []];
    hub = http.createServer((request, response) => {
      asked.push(request.url);
      response.end(answers.shift() ?? CONTENT);
    });
    await once(hub.listen(0, '127.0.0.1'), 'listening');
  });
  afterEach(() => {
    hub.close();
    fs.rmSync(folder, { recursive: true });
  });

  it('asks once for the pinned revision, and shows progress', async () => {
    assert.deepEqual([await get(), await get()], [CONTENT, CONTENT]);
    assert.deepEqual(asked, ['/some/model/resolve/abc/onnx/model.onnx']);
    assert.match(progress.at(-1), /some\/model.*100%/);
  });

  it('keeps no file that is cut short, longer or different', async () => {
    answers = [CONTENT.subarray(0, 100), Buffer.concat([CONTENT, CONTENT]), Buffer.alloc(CONTENT.length)];
    await assert.rejects(get(), /wrong SHA-256.*SOUL_MODELS/);
    assert.deepEqual(fs.readdirSync(folder), []);
  });

  it('replaces a download that was damaged afterwards, also when builds run at once', async () => {
    fs.writeFileSync(path.join(folder, sha256), 'weights');
    assert.deepEqual(await Promise.all([get(), get()]), [CONTENT, CONTENT]);
    assert.deepEqual(fs.readFileSync(path.join(folder, sha256)), CONTENT);
  });

  it('goes through a proxy', async () => {
    let tunnels = 0;
    const proxy = http.createServer().on('connect', (_, client) => {
      tunnels++;
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client
        .pipe(net.connect(hub.address().port, '127.0.0.1'))
        .pipe(client)
        .on('error', () => client.destroy());
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    try {
      assert.deepEqual([await get({ HTTP_PROXY: urlOf(proxy) }), tunnels], [CONTENT, 1]);
    } finally {
      proxy.close();
    }
  });

  it('takes a local folder in place of the network, and checks that too', async () => {
    const file = path.join(folder, 'some', 'model', 'onnx', 'model.onnx');
    await assert.rejects(get({ SOUL_MODELS: folder }), /model\.onnx is missing/);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, 'other weights');
    await assert.rejects(get({ SOUL_MODELS: folder }), /wrong SHA-256/);
    fs.writeFileSync(file, CONTENT);
    assert.deepEqual([await get({ SOUL_MODELS: folder }), asked], [CONTENT, []]);
  });
});
