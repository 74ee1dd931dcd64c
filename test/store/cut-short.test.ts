import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, observe, useSandbox } from '../support/soul';

describe('output that is cut short', () => {
  const here = useSandbox();
  before(function () {
    if (process.platform !== 'linux') this.skip();
  });
  beforeEach(() => {
    for (let i = 0; i < 20; i++)
      observe(here.soul, { content: `event ${i} ${'word '.repeat(1000)}`, type: 'episodic' });
  });
  const shell = (line: string) =>
    spawnSync('bash', ['--norc', '-c', `soul() { "$0" "$CLI" "$@"; }; ${line}`, process.execPath], {
      cwd: here.box.folder,
      env: { ...here.box.env, CLI },
      encoding: 'utf8',
    });

  for (const line of [
    'ulimit -f 20; soul export --all > out',
    'ulimit -f 20; soul list --json > out',
    'ulimit -f 1; soul --help > out',
    'soul export > /dev/full',
    'soul observe alpha > /dev/full',
    'soul --version > /dev/full',
    'soul export -o /dev/full',
  ]) {
    it(`fails "${line}" with the cause`, () => {
      const { status, stderr } = shell(line);
      assert.match(stderr, /^soul: Could not write .*(EFBIG|ENOSPC).*\n$/);
      assert.equal(status, 1);
    });
  }

  it('leaves a named file as it was, and makes no part of a new one', () => {
    const file = here.box.write('old.jsonl', '');
    for (const name of ['old.jsonl', 'new.jsonl']) {
      const { status, stderr } = shell(`ulimit -f 20; soul export -o ${name}`);
      assert.match(stderr, /size limit/);
      assert.equal(status, 1);
    }
    assert.deepEqual([fs.readdirSync(path.dirname(file)), fs.readFileSync(file, 'utf8')], [['old.jsonl'], '']);
  });

  it('is no failure when the reader has seen enough', () => {
    const { status, stderr } = shell('set -o pipefail; soul export | head -c 1');
    assert.deepEqual([status, stderr], [0, '']);
  });
});
