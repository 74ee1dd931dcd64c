// A real client in an empty home, and a stand-in for its model that answers from a script.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { CLI } from '../support/soul';
import { CLIENTS_FOLDER } from './namespace';

export class Workplace {
  /** Codex cannot apply a patch from a home in the temporary folder. */
  readonly root = fs.realpathSync.native(fs.mkdtempSync(path.join(path.dirname(CLIENTS_FOLDER), 'workplace-')));
  readonly home = path.join(this.root, 'Jo Lee');
  readonly folder = path.join(this.root, 'project');
  readonly env = { HOME: this.home, PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin` };
  /** The bodies of the requests that the model has had. */
  readonly requests: string[] = [];

  private readonly server = http.createServer();

  constructor() {
    const others = Object.keys(os.networkInterfaces()).filter((name) => name !== 'lo');
    assert.deepEqual(
      others,
      [],
      'The clients may run only where the network is loopback: use npm test -- test/clients',
    );
    for (const folder of [this.home, this.folder]) fs.mkdirSync(folder);
    spawnSync('git', ['init', '--quiet'], { cwd: this.folder, env: this.env });
    // The helper of the local models has its own suite.
    this.soul('config', 'meaning.enabled', 'false');
  }

  write(base: string, name: string, text: string) {
    fs.mkdirSync(path.dirname(path.join(base, name)), { recursive: true });
    fs.writeFileSync(path.join(base, name), text);
  }

  soul(...args: string[]) {
    const options = { cwd: this.folder, env: this.env, encoding: 'utf8' } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args, '--json'], options);
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout);
  }

  /** Serves the model, and gives its address. Each request is answered with the events that `answer` gives. */
  async serve(answer: (turn: number, body: string) => object[]) {
    this.server.on('request', async (request, response) => {
      const body = Buffer.concat(await request.toArray()).toString();
      if (!/responses|streamGenerateContent/.test(request.url!)) return response.writeHead(404).end();
      const events = answer(this.requests.push(body) - 1, body);
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
    });
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async run(client: string, args: string[], env = {}) {
    const child = spawn(path.join(CLIENTS_FOLDER, 'node_modules', '.bin', client), args, {
      cwd: this.folder,
      env: { ...this.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 50_000,
    });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    const [status] = await once(child, 'close');
    assert.equal(status, 0, output);
  }

  /** The one transcript that the client has written under this folder of its home. */
  transcript(folder: string) {
    const names = fs.readdirSync(path.join(this.home, folder), { recursive: true, encoding: 'utf8' });
    const found = names.filter((name) => /(rollout|session)-.*\.jsonl$/.test(name));
    assert.equal(found.length, 1, names.join(', '));
    return path.join(this.home, folder, found[0]);
  }

  close() {
    this.server.close();
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
