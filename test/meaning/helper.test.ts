import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { addressFile, addressFolder, assertPrivate, dial } from '../../src/meaning/address';
import { MeaningUnavailable, Models } from '../../src/meaning/client';
import { exchange } from '../../src/meaning/exchange';
import { DIST } from '../../src/meaning/installation';
import { isAlive, stopHelper, until, useModels } from './support';

const SOURCE = path.join(__dirname, '..', '..', 'src', 'meaning');
const texts = (count) => Array.from({ length: count }, (_, at) => `The service number ${at} restarts every night`);
const script = (file, code) => [
  '--import=tsx',
  '-e',
  `const it = require(${JSON.stringify(path.join(SOURCE, file))}); ${code}`,
];
const unavailable = (pattern) => (error) => error instanceof MeaningUnavailable && pattern.test(error.message);

describe('the helper process', () => {
  const the = useModels();
  const helperOf = async (models = the.models) => {
    await models.embed(['a']);
    return (await models.state()).pid;
  };
  const untilDone = (tasks) => until(async () => (await the.models.state()).done >= tasks);

  /** Another installation, newer than the build. Each of `changes` gives a file's new content, or null to leave it out. */
  function install(changes = {}) {
    const dist = fs.mkdtempSync(path.join(the.root, 'dist-'));
    fs.mkdirSync(path.join(dist, 'meaning'));
    const models = fs.readdirSync(path.join(DIST, 'meaning')).map((name) => `meaning/${name}`);
    for (const name of ['helper.js', 'model-thread.js', ...models]) {
      const content = (changes[name] ?? ((bytes) => bytes))(fs.readFileSync(path.join(DIST, name)));
      if (content !== null) fs.writeFileSync(path.join(dist, name), content);
    }
    return { dist, models: new Models(the.home, dist) };
  }

  it('is not started by a look at its state, or by a call with nothing to do', async () => {
    assert.deepEqual([await the.models.embed([]), await the.models.judge([])], [[], []]);
    assert.deepEqual(await the.models.state(), { running: false });
  });

  it('is shared by processes that race to start it, and keeps none of them alive', async () => {
    const code = `const models = new it.Models(process.argv[1]);
      models.embed(['a']).then(() => models.state()).then(({ pid }) => console.log(pid))`;
    const runs = [1, 2, 3, 4].map(() =>
      promisify(execFile)(process.execPath, [...script('client.ts', code), the.home]),
    );
    const pids = (await Promise.all(runs)).map(({ stdout }) => Number(stdout));
    const { pid, done } = await the.models.state();
    assert.deepEqual([...pids, done], [pid, pid, pid, pid, 4]);
  });

  it('is woken by a process that ends at once', async () => {
    await promisify(execFile)(process.execPath, [
      ...script('client.ts', 'new it.Models(process.argv[1]).wake()'),
      the.home,
    ]);
    await until(async () => (await the.models.state()).running);
  });

  it('serves a home by any spelling of a long path, and writes nothing in it', async () => {
    const home = path.join(the.root, 'é long name '.repeat(15), 'home');
    fs.mkdirSync(home, { recursive: true });
    fs.symlinkSync(home, path.join(the.root, 'link'), 'junction');
    try {
      assert.equal(await helperOf(new Models(home)), await helperOf(new Models(path.join(the.root, 'link'))));
      assert.deepEqual(fs.readdirSync(home), []);
    } finally {
      await stopHelper(home);
    }
  });

  it('listens on a socket that only the user can reach, and removes it at the end', async function () {
    if (process.platform === 'win32') this.skip();
    await helperOf();
    const socket = fs.readFileSync(addressFile(the.home), 'utf8');
    assert.ok(fs.statSync(socket).isSocket());
    assert.deepEqual([fs.statSync(socket).mode & 0o777, fs.statSync(addressFolder()).mode & 0o777], [0o600, 0o700]);
    await stopHelper(the.home);
    assert.deepEqual([socket, addressFile(the.home)].filter(fs.existsSync), []);
    fs.chmodSync(the.home, 0o777);
    assert.throws(() => assertPrivate(the.home), /only you/);
  });

  it('exits when it has been idle', async () => {
    const helper = spawn(process.execPath, [
      ...script('helper/serve.ts', 'it.serve(...process.argv.slice(1, 3), 500)'),
      the.home,
      DIST,
    ]);
    assert.deepEqual(await once(helper, 'exit'), [0, null]);
  });

  it('works before its home exists, exits once that is gone, and never makes it', async () => {
    fs.rmdirSync(the.home);
    const early = await helperOf();
    assert.ok(!fs.existsSync(the.home));
    fs.mkdirSync(the.home);
    assert.equal(await helperOf(), early);
    fs.rmdirSync(the.home);
    await until(() => !isAlive(early));
    assert.ok(!fs.existsSync(the.home));
  });

  it('is replaced by an update, and then serves the older installation too', async () => {
    const old = await helperOf();
    const update = install();
    const current = await helperOf(update.models);
    await until(() => !isAlive(old));
    assert.deepEqual([await helperOf(), await helperOf(update.models)], [current, current]);

    const socket = await dial(fs.readFileSync(addressFile(the.home), 'utf8'));
    const request = { installedAt: 1, dialect: 'another model', background: false, tasks: [{ embed: 'a' }] };
    assert.match((await exchange(socket, request)).replies[0].error, /another version/);

    fs.rmSync(path.join(update.dist, 'helper.js'));
    await until(() => !isAlive(current));
  });

  it('is started again when it is killed in mid-request', async () => {
    const call = the.models.embed(texts(60));
    await untilDone(5);
    const killed = (await the.models.state()).pid;
    process.kill(killed, 'SIGKILL');
    const vectors = await call;
    assert.ok((await the.models.state()).done > 0);
    assert.deepEqual(vectors, await the.models.embed(texts(60)));
  });

  it('lets a request pass those in the background, and drops one that is cancelled', async () => {
    const cancel = new AbortController();
    const options = { background: true, signal: cancel.signal };
    const backlog = [1, 2, 3].map(() => assert.rejects(the.models.embed(texts(500), options), { name: 'AbortError' }));
    await untilDone(3);
    const before = (await the.models.state()).done;
    await the.models.embed(texts(30));
    // If the four took turns, the background would have done 90.
    assert.ok((await the.models.state()).done - before < 30 + 45);
    cancel.abort();
    await Promise.all(backlog);
    await until(async () => (await the.models.state()).waiting === 0);
    assert.ok((await the.models.state()).done < 3 * 64);
  });

  it('is given up when it hangs, and exits if it ever goes on', async function () {
    if (process.platform === 'win32') this.skip();
    const pid = await helperOf();
    process.kill(pid, 'SIGSTOP');
    try {
      await assert.rejects(the.models.embed(['a']), unavailable(/stopped answering/));
      await assert.rejects(new Models(the.home).embed(['a']), unavailable(/stopped answering/));
      assert.deepEqual(await the.models.state(), { running: false, fault: 'The helper process stopped answering.' });
    } finally {
      process.kill(pid, 'SIGCONT');
    }
    await until(() => !isAlive(pid));
  });

  for (const file of ['helper.js', 'model-thread.js']) {
    it(`is not started on every call when ${file} crashes, but again after a minute`, async () => {
      const log = path.join(the.root, 'starts');
      const crash = `require('fs').appendFileSync(${JSON.stringify(log)}, '.'); throw new Error('crash')`;
      const { dist } = install({ [file]: () => crash });
      const startsAfterCall = async () => {
        await assert.rejects(new Models(the.home, dist).embed(['a']), unavailable(/helper process/));
        return fs.statSync(log).size;
      };
      const starts = await startsAfterCall();
      assert.equal(await startsAfterCall(), starts);
      const note = fs
        .readdirSync(addressFolder())
        .map((name) => path.join(addressFolder(), name))
        .find((name) => name.startsWith(addressFile(the.home)) && name.endsWith('.failed'));
      fs.utimesSync(note, Date.now() / 1000 - 61, Date.now() / 1000 - 61);
      assert.ok((await startsAfterCall()) > starts);
      fs.rmSync(note);
    });
  }

  it('names a model file that is missing or cut short, without starting', async () => {
    const short = install({ 'meaning/judge.words': (bytes) => bytes.subarray(0, -1) }).models;
    assert.match(short.checkFiles(), /judge\.words is damaged/);
    await assert.rejects(short.embed(['a']), unavailable(/judge\.words is damaged/));
    const { running, fault } = await install({ 'meaning/embedder.onnx': () => null }).models.state();
    assert.match(fault, /embedder\.onnx is missing/);
    assert.deepEqual([running, the.models.checkFiles()], [false, undefined]);
  });

  it('refuses a judge with damaged weights when it is first needed, and still embeds', async () => {
    const { models } = install({ 'meaning/judge.onnx': (bytes) => bytes.fill(1, 9_000_000, 9_000_100) });
    const pid = await helperOf(models);
    await assert.rejects(models.judge([['a', 'b']]), unavailable(/judge\.onnx is damaged/));
    assert.equal(await helperOf(models), pid);
  });
});
