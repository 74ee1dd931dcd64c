import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { anchorAt } from '../../../src/app/anchors/anchor-at';
import { anchorLocator } from '../../../src/app/anchors/locator';

const code = "import { open } from './net';\n\nexport const retries = 3;\nexport const timeout = 30;\n";

describe('anchors on files', () => {
  let base, root;
  const inRoot = (file) => path.join(root, file);
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(inRoot(file)), { recursive: true });
    fs.writeFileSync(inRoot(file), text);
  };
  const remove = () => fs.rmSync(inRoot('src/a.ts'));
  const describeNow = (anchor) => {
    const now = anchorLocator(root)(anchor);
    return `${now.state} ${now.path}:${now.startLine}`;
  };

  beforeEach(() => {
    base = fs.mkdtempSync(path.join(os.tmpdir(), 'soul-anchors-'));
    root = path.join(base, 'project');
    write('src/a.ts', code);
    write('../outside.ts', code);
  });
  afterEach(() => fs.rmSync(base, { recursive: true }));

  it('takes a path from the current folder, from the root, absolute, or with backslashes', () => {
    const cwd = inRoot('src');
    for (const file of ['a.ts', 'src/a.ts', inRoot('src/a.ts'), 'src\\a.ts']) {
      const { path, startLine, endLine, text } = anchorAt(root, `${file}:2-3`, { cwd });
      assert.deepEqual([path, startLine, endLine, text], ['src/a.ts', 3, 3, 'export const retries = 3;']);
    }
  });

  it('prefers the text that the editor has', () => {
    assert.equal(anchorAt(root, 'src/a.ts:1', { fileText: 'unsaved()' }).text, 'unsaved()');
  });

  it('keeps no part of a private key, and still finds its lines', () => {
    const body = 'MIIEowIBAAKCAQEAq7BFUpkGp3XQmTvN8yS1dLw0ZrHc5JxU2eKaVb9nRtYo4Mi6';
    const key = ['-----BEGIN RSA PRIVATE KEY-----', body, body, '-----END RSA PRIVATE KEY-----', 'after()'].join('\n');
    write('key.txt', key);
    const anchor = anchorAt(root, 'key.txt:3-5');
    assert.ok(!JSON.stringify(anchor).includes(body.slice(0, 12)));
    write('key.txt', `before()\n${key}`);
    assert.equal(describeNow(anchor), 'fresh key.txt:4');
  });

  const refused = [
    ['../outside.ts:1', /outside the project/],
    ['link/outside.ts:1', /outside the project/, () => fs.symlinkSync(base, inRoot('link'), 'junction')],
    ['src/b.ts:1', /does not exist/],
    ['src:1', /not a file/],
    ['src/a.ts:5', /ends at line 4/],
    ['src/a.ts:2', /blank/],
    ['logo.png:1', /is binary/, () => write('logo.png', Buffer.from([137, 80, 78, 71, 0, 0, 0, 13]))],
    ['long.txt:1', /at most 32,000/, () => write('long.txt', 'x '.repeat(20_000))],
  ];
  for (const [at, message, prepare] of refused) {
    it(`refuses ${at}`, () => {
      prepare?.();
      assert.throws(() => anchorAt(root, at), { code: 'invalid-input', message });
    });
  }

  const changes = [
    ['saved as UTF-16', () => write('src/a.ts', Buffer.from(`\ufeff\n${code}`, 'utf16le')), 'fresh src/a.ts:4'],
    ['edited', () => write('src/a.ts', code.replace('3', '5')), 'stale src/a.ts:3'],
    ['deleted', remove, 'stale src/a.ts:3'],
    ['renamed', () => fs.renameSync(inRoot('src/a.ts'), inRoot('src/limits.ts')), 'fresh src/limits.ts:3'],
    ['its folder renamed', () => fs.renameSync(inRoot('src'), inRoot('lib')), 'fresh lib/a.ts:3'],
    ['moved and edited', () => (remove(), write('x/y/b.ts', `// Limits.\n${code}`)), 'fresh x/y/b.ts:4'],
    ['converted', () => (remove(), write('src/a.mjs', code)), 'fresh src/a.mjs:3'],
    ['deleted, its line also elsewhere', () => (remove(), write('b.ts', code.split('\n')[2])), 'stale src/a.ts:3'],
    ['replaced by two copies', () => (remove(), write('b.ts', code), write('c.ts', code)), 'stale src/a.ts:3'],
    ['left only in dependencies', () => (remove(), write('node_modules/a.ts', code)), 'stale src/a.ts:3'],
    [
      'its folder replaced by a link out of the project',
      () => (
        fs.renameSync(inRoot('src'), inRoot('../src')),
        fs.symlinkSync(inRoot('../src'), inRoot('src'), 'junction')
      ),
      'stale src/a.ts:3',
    ],
  ];
  for (const [name, change, expected] of changes) {
    it(`reports a file that was ${name}`, () => {
      const anchor = anchorAt(root, 'src/a.ts:3');
      change();
      assert.equal(describeNow(anchor), expected);
    });
  }

  it('reads no stored path that leads out of the project', () => {
    const { text } = anchorAt(root, 'src/a.ts:3');
    for (const file of ['../outside.ts', path.join(base, 'outside.ts')]) {
      assert.equal(describeNow({ path: file, startLine: 3, endLine: 3, text }), `stale ${file}:3`);
    }
  });
});
