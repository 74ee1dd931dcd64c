import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { COMMANDS } from '../../src/cli/commands';
import { active, CLI, observe, useSandbox } from '../support/soul';

const PORT = 'The API listens on port 4100';

describe('the soul command', () => {
  const here = useSandbox();
  const run = (...args: string[]) => here.box.run(args);
  const json = (...args: string[]) => here.box.json(args);
  const say = (content: string, fields = {}) => observe(here.soul, { content, ...fields }).id;

  it('lists, edits, shows, forgets, restores and undoes', () => {
    const id = say(PORT);
    say('I like tea', { scope: 'general' });
    assert.deepEqual(
      json('list', '-n', '1').map(({ scope }) => scope),
      ['general'],
    );
    assert.equal(json('edit', id.slice(0, 4), '--content', 'Use pnpm', '-t', 'procedural').type, 'procedural');
    assert.match(run('show', id).stdout, /^Use pnpm\n[^]*edited by the cli\n[^]*port 4100/);
    assert.deepEqual(
      [run('forget', id).status, run('forget', id).status, json('list').length, json('list', '--all').length],
      [0, 0, 1, 2],
    );
    assert.equal(json('restore', id).status, 'active');
    assert.match(run('undo').stdout, new RegExp(`^Undid \\w{12}: restored ${id} "Use pnpm"`));
    assert.deepEqual([run('show', 'no-such-id').status, run('edit', id, '-i', '9').status], [2, 1]);
  });

  it('resolves a conflict, and tidies only when told to', () => {
    say(PORT);
    say('The API listens on port 4200', { type: 'procedural' });
    const [{ id }] = json('conflicts');
    assert.equal(run('conflicts', '--resolve', id).status, 2);
    json('conflicts', '--resolve', id, '--keep', 'old');
    say(PORT, { dedup: false });
    assert.match(run('tidy').stdout, /^merge/);
    assert.deepEqual(
      [active(here.soul).length, json('tidy', '--apply').steps.length, active(here.soul)],
      [2, 1, [PORT]],
    );
  });

  it('purges away from a terminal only with --yes', () => {
    const id = say(PORT);
    const { status, stderr } = run('forget', id, '--purge');
    assert.deepEqual([status, /--yes/.test(stderr), active(here.soul)], [2, true, [PORT]]);
    assert.deepEqual([json('forget', id, '--purge', '--yes').ids, json('list', '--all')], [[id], []]);
  });

  it('asks before a purge on a terminal', function () {
    // util-linux's `script` gives the command a terminal.
    if (process.platform !== 'linux') this.skip();
    const command = `'${process.execPath}' '${CLI}' forget ${say(PORT)} --purge`;
    const answer = (input: string) =>
      spawnSync('script', ['-qec', command, '/dev/null'], {
        input,
        cwd: here.box.folder,
        env: here.box.env,
        encoding: 'utf8',
      });
    const declined = answer('n\n');
    assert.match(declined.stdout, /port 4100[^]*for good/);
    assert.deepEqual([declined.status, active(here.soul)], [1, [PORT]]);
    assert.deepEqual([answer('y\n').status, active(here.soul, { all: true })], [0, []]);
  });

  it('reports a fault with status 1, and repairs it', () => {
    say(PORT);
    const { database, home, ok } = json('doctor');
    assert.deepEqual([home, ok], [here.box.home, true]);
    fs.truncateSync(database);
    const [listed, checked] = [run('list'), run('doctor', '--json')];
    assert.deepEqual(
      [listed.status, listed.stdout, checked.status, JSON.parse(checked.stdout).problems.length],
      [1, '', 1, 1],
    );
    assert.match(run('doctor', '--repair').stdout, /^Rebuilt [^]*All is well/);
    assert.equal(json('list').length, 1);
  });

  it('lists projects and links a folder to one', () => {
    say(PORT);
    const elsewhere = here.box.mkdir('elsewhere');
    assert.deepEqual(
      json('projects', elsewhere).map(({ name, current }) => [name, current]),
      [['project', false]],
    );
    json('projects', elsewhere, '--link', 'project');
    assert.equal(json('list', elsewhere).length, 1);
  });

  it('sets, shows and resets a setting, and names the key of a bad one', () => {
    assert.deepEqual(
      [json('config', 'interaction.minSignificance', '0.5'), json('config', 'model.name', '7')],
      [0.5, '7'],
    );
    assert.equal(json('config', 'interaction.minSignificance', ''), 0.35);
    assert.match(
      run('config', 'retain.updateMode', 'merge').stderr,
      /retain.updateMode must be one of: replace, append/,
    );
    assert.match(run('config', '__proto__.x', '1').stderr, /is not a setting/);

    const file = path.join(here.box.home, 'config.json');
    fs.writeFileSync(file, '\ufeff{"retain": {"updateMode": 3}}');
    assert.match(run('config').stderr, /config.json: retain.updateMode must be/);
    assert.equal(json('config', 'retain.updateMode', 'append'), 'append');
    fs.writeFileSync(file, '{"retain": {"updatemode": "append"}}');
    assert.match(run('doctor').stdout, /"retain.updatemode" is not a setting/);
    fs.writeFileSync(file, '{"retain":');
    assert.match(run('config', 'model.name', 'x').stderr, /not valid JSON/);
    assert.equal(fs.readFileSync(file, 'utf8'), '{"retain":');
  });

  it('expands ~ in SOUL_HOME', () => {
    const env = { SOUL_HOME: '~/memories', HOME: here.box.root, USERPROFILE: here.box.root };
    assert.equal(here.box.json(['doctor'], { env }).home, path.join(here.box.root, 'memories'));
  });

  it('lets no text send escape sequences, or pass for another row', () => {
    say('one\nabcdef123456  semantic    two \u202eowt');
    const outputs = [run('list').stdout, run('list', '--json').stdout, run('list', '\x1b]0;title\x07\x9b2J').stderr];
    for (const output of outputs) assert.doesNotMatch(output.replaceAll('\n', ''), /[\p{Cc}\u202e]/u);
    assert.equal(outputs[0].match(/^\w/gm).length, 1);
    assert.match(JSON.parse(outputs[1])[0].content, /\u202e/);
  });

  it('finishes its work when the reader closes the pipe', async () => {
    const child = spawn(process.execPath, [CLI, 'observe', '--batch', '-', '-t', 'episodic'], {
      cwd: here.box.folder,
      env: here.box.env,
    });
    let errors = '';
    child.stderr.on('data', (text) => (errors += text));
    child.stdout.destroy();
    child.stdin.end('{"content":"tick"}\n'.repeat(450));
    assert.deepEqual([await once(child, 'close'), errors, active(here.soul).length], [[0, null], '', 450]);
  });

  it('has help and a line in the manual for every command and option', () => {
    const { stdout, status } = run('--help');
    const manual = fs.readFileSync(path.join(__dirname, '../../docs/cli.md'), 'utf8');
    assert.equal(status, 0);
    for (const { name, options = [] } of COMMANDS) {
      assert.match(stdout, new RegExp(`^  ${name} `, 'm'));
      const row = manual
        .split('\n')
        .filter((line) => line.startsWith(`| \`${name} `))
        .join();
      const flags = options.map((option) => /--(?:no-)?([\w-]+)/.exec(option.flags)[1]);
      assert.deepEqual(
        [name, ...flags].filter((word) => !row.includes(word)),
        [],
        `docs/cli.md: ${name}`,
      );
    }
  });
});
