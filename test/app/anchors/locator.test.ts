import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { anchorAt } from '../../../src/app/anchors/anchor-at';
import { anchorLocator } from '../../../src/app/anchors/locator';
import { repositoryIn } from '../../support/git';
import { useSandbox } from '../../support/soul';

const code = "import { open } from './net';\n\nexport const retries = 3;\nexport const timeout = 30;\n";

describe('anchors on files', () => {
  const t = useSandbox();
  let base, root;
  const inRoot = (file) => path.join(root, file);
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(inRoot(file)), { recursive: true });
    fs.writeFileSync(inRoot(file), text);
  };
  const remove = () => fs.rmSync(inRoot('src/a.ts'));
  const describeNow = (anchor) => {
    const now = anchorLocator(t.soul)(anchor);
    return `${now.state} ${now.path}:${now.startLine}`;
  };

  beforeEach(() => {
    [base, root] = [t.box.root, t.box.folder];
    write('src/a.ts', code);
    write('../outside.ts', code);
  });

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
    [
      'moved and edited',
      ({ commit }) => commit({ 'src/a.ts': null, 'x/b.ts': `// Limits.\n${code}` }),
      'fresh x/b.ts:4',
    ],
    [
      'renamed twice',
      ({ commit }) => (commit({ 'src/a.ts': null, 'b.ts': code }), commit({ 'b.ts': null, 'c.ts': code })),
      'fresh c.ts:3',
    ],
    ['converted', () => (remove(), write('src/a.mjs', code)), 'fresh src/a.mjs:3'],
    ['deleted, its line also elsewhere', () => (remove(), write('b.ts', code.split('\n')[2])), 'stale src/a.ts:3'],
    [
      'left only where git ignores it',
      () => (remove(), write('.gitignore', 'out'), write('out/a.ts', code)),
      'stale src/a.ts:3',
    ],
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
      const repository = repositoryIn(root);
      repository.commit();
      const anchor = anchorAt(root, 'src/a.ts:3');
      change(repository);
      assert.equal(describeNow(anchor), expected);
    });
  }

  for (const isCommitted of [true, false]) {
    it(`does not take a copy that stood beside a file for its new name, ${isCommitted ? 'in' : 'outside'} git`, async () => {
      const { commit } = repositoryIn(root);
      commit();
      write('src/b.ts', code);
      if (isCommitted) commit();
      await new Promise((resolve) => setTimeout(resolve, 20));
      const anchor = anchorAt(root, 'src/a.ts:3');
      await new Promise((resolve) => setTimeout(resolve, 20));
      remove();
      assert.equal(describeNow(anchor), 'stale src/a.ts:3');
    });
  }

  it('reads no stored path that leads out of the project', () => {
    const { text } = anchorAt(root, 'src/a.ts:3');
    for (const file of ['../outside.ts', path.join(base, 'outside.ts')]) {
      assert.equal(describeNow({ path: file, startLine: 3, endLine: 3, text }), `stale ${file}:3`);
    }
  });
});
