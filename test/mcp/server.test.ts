import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { parse } from 'smol-toml';
import { useServers } from '../support/mcp';
import { CLI } from '../support/soul';

const line = (message: object) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const HELLO =
  line({
    id: 0,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'script', version: '1' } },
  }) + line({ method: 'notifications/initialized' });
const observing = (id: number, content: string) =>
  line({ id, method: 'tools/call', params: { name: 'soul_observe', arguments: { content } } });

describe('the MCP server', () => {
  const mcp = useServers();
  const listed = (folder = mcp.box.folder) => mcp.box.json(['list', folder]).map(({ content }) => content);

  it('lands 20 calls that come at once', async () => {
    const { call } = await mcp.start();
    const facts = Array.from({ length: 20 }, (_, i) => `Fact ${i}`);
    await Promise.all(facts.map((content) => call('soul_observe', { content, domain: content })));
    assert.deepEqual(listed().sort(), facts.sort());
  });

  it('holds up no other process after a failed update', async () => {
    const { call, refusal } = await mcp.start();
    const { id } = await call('soul_observe', { content: 'We deploy on Fridays' });
    await call('soul_forget', { id });
    assert.match(await refusal('memory_semantic_update', { id, content: 'We deploy on Mondays' }), /is deleted/);
    assert.equal(mcp.box.json(['observe', 'Logs go to Loki']).action, 'CREATED');
    assert.equal((await call('soul_observe', { content: 'Logs go to Loki' })).action, 'SKIPPED');
  });

  it('no longer recalls what the command line has deleted', async () => {
    const { call } = await mcp.start();
    const { id } = mcp.box.json(['observe', 'Logs go to Loki']);
    assert.equal((await call('soul_recall', { query: 'Loki' })).memories[0].id, id);
    mcp.box.json(['forget', id]);
    assert.deepEqual(await call('soul_recall', { query: 'Loki' }), { memories: [], omitted: 0 });
  });

  it('reports a damaged store, and does not pass it off as empty', async () => {
    mcp.box.json(['observe', 'Logs go to Loki']);
    fs.writeFileSync(mcp.box.json(['doctor']).database, 'not a database');
    const { refusal } = await mcp.start();
    assert.match(await refusal('soul_context', { topic: 'Loki' }), /soul doctor/);
  });

  it('neither lists nor runs a write when read-only', async () => {
    const { client, reply } = await mcp.start({ args: ['--read-only'] });
    const names = (await client.listTools()).tools.map(({ name }) => name);
    assert.deepEqual(names, ['soul_context', 'soul_recall', 'memory_semantic_retrieve']);
    assert.doesNotMatch(client.getInstructions()!, /soul_observe/);
    await assert.rejects(reply('soul_observe', { content: 'x' }), /read-only/);
    assert.equal(fs.existsSync(mcp.box.home), false);
  });

  it("redacts a secret in the client's name", async () => {
    const { call } = await mcp.start({ name: 'agent at https://ci:x7Kq92mZ@example.com' });
    const { id } = await call('soul_observe', { content: 'We deploy on Tuesdays' });
    assert.equal(mcp.box.json(['show', id]).history[0].client, 'agent at https://ci:[REDACTED]@example.com');
  });

  it("works in the client's root, follows it, and puts a given path first", async () => {
    const [north, south] = [mcp.box.mkdir('north'), mcp.box.mkdir('south wing')];
    const roots = [`${north}-gone`, north];
    const { call, client } = await mcp.start({ roots });
    await call('soul_observe', { content: 'First' });
    roots.splice(0, 2, south);
    await client.sendRootsListChanged();
    await call('soul_observe', { content: 'Second' });
    await (await mcp.start({ roots, args: ['.'] })).call('soul_observe', { content: 'Third' });
    assert.deepEqual([listed(north), listed(south), listed()], [['First'], ['Second'], ['Third']]);
  });

  it("takes a root that is a bare path, and never the user's home for the project", async () => {
    mcp.box.env.HOME = mcp.box.env.USERPROFILE = mcp.box.root;
    const cwd = mcp.box.root;
    await (
      await mcp.start({ cwd, roots: [mcp.box.folder], bareRoots: true })
    ).call('soul_observe', { content: 'First' });
    const { call, client, refusal } = await mcp.start({ cwd });
    assert.match(await refusal('soul_observe', { content: 'Second' }), /Nothing was stored.*outside any project/);
    await call('soul_observe', { content: 'I prefer tabs', scope: 'general' });
    assert.match(
      JSON.stringify((await client.callTool({ name: 'soul_context' })).content),
      /tabs.*outside any project/,
    );
    assert.deepEqual([listed(), listed(cwd)], [['I prefer tabs', 'First'], ['I prefer tabs']]);
  });

  it('stores general memories when it has no project', async () => {
    const { call } = await mcp.start({ args: ['--general-only'] });
    const { id } = await call('soul_observe', { content: 'I prefer tabs' });
    assert.equal(mcp.box.json(['show', id]).scope, 'general');
  });

  it('passes over a line that is not JSON, answers the rest, and exits when its input closes', () => {
    const input = `${HELLO}a secret, not JSON\n${observing(1, 'Logs go to Loki')}`;
    const { status, stdout, stderr } = mcp.box.run(['mcp'], { input });
    const replies = stdout
      .trim()
      .split('\n')
      .map((each) => JSON.parse(each));
    assert.deepEqual([status, ...replies.map(({ id }) => id)], [0, 0, 1]);
    assert.match(stderr, /could not be read/);
    assert.doesNotMatch(stderr, /secret/);
    assert.deepEqual(listed(), ['Logs go to Loki']);
  });

  it('ends with the cause when a message is too long to read', () => {
    const { status, stderr } = mcp.box.run(['mcp'], { input: 'a'.repeat(17 * 2 ** 20) });
    assert.equal(status, 2);
    assert.match(stderr, /over the limit of 16 MB/);
  });

  it('backs up before it obeys SIGTERM', async function () {
    if (process.platform === 'win32') this.skip();
    const child = spawn(process.execPath, [CLI, 'mcp'], { cwd: mcp.box.folder, env: mcp.box.env });
    child.stdin.write(HELLO + observing(1, 'We deploy on Fridays') + observing(2, 'Logs go to Loki'));
    let output = '';
    await new Promise((resolve) =>
      child.stdout.on('data', (text) => (output += text).includes('"id":2') && resolve(0)),
    );
    child.kill('SIGTERM');
    assert.deepEqual(await once(child, 'exit'), [0, null]);
    const backups = [...mcp.box.files(mcp.box.home)].filter(([file]) => file.includes('backups'));
    assert.ok(backups.some(([, bytes]) => bytes.includes('Logs go to Loki')));
  });

  describe('--print-config', () => {
    const printed = (args: string[], env = {}) => mcp.box.run(['mcp', '--print-config', ...args], { env }).stdout;

    it('prints a snippet that starts a server on the same memories, from anywhere', async () => {
      mcp.box.json(['observe', 'Logs go to Loki']);
      const launch = JSON.parse(printed(['.', '--read-only'])).mcpServers.soul;
      const { call, client } = await mcp.start({ launch, cwd: mcp.box.mkdir('elsewhere') });
      assert.equal((await call('soul_recall', { query: 'Loki' })).memories.length, 1);
      assert.equal((await client.listTools()).tools.length, 3);
    });

    it("has each client's format, and names the editor's script where that ran it", () => {
      const env = { SOUL_LAUNCHER: `${mcp.box.root}/bin/soul` };
      const launch = { type: 'stdio', command: env.SOUL_LAUNCHER, args: ['mcp'], env: { SOUL_HOME: mcp.box.home } };
      assert.deepEqual(JSON.parse(printed(['--client', 'cursor'], env)), { mcpServers: { soul: launch } });
      assert.deepEqual(JSON.parse(printed(['--client', 'vscode'], env)), { servers: { soul: launch } });
      const { type, ...untyped } = launch;
      assert.deepEqual(JSON.parse(printed(['--client', 'gemini'], env)), { mcpServers: { soul: untyped } });
      assert.deepEqual(structuredClone(parse(printed(['--client', 'codex'], env))), { mcp_servers: { soul: untyped } });
      const { status, stderr } = mcp.box.run(['mcp', '--print-config', '--client', 'emacs']);
      assert.deepEqual([status, stderr], [2, 'soul: client must be one of: claude, codex, gemini, cursor, vscode.\n']);
    });
  });
});
