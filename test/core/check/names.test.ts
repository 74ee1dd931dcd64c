import assert from 'node:assert/strict';
import { namesIn } from '../../../src/core/check/names';
import { respelled } from '../../../src/core/check/paths';

describe('what a text names', () => {
  const rows: [text: string, names: string][] = [
    ['Routes live in src/routes/index.ts.', 'path src/routes/index.ts'],
    ['See [the guide](../docs/guide.md#setup) and `retry.ts:12`', 'path ../docs/guide.md, path retry.ts'],
    ['Edit **src/a.ts**, then `app/[id]/page.tsx`', 'path src/a.ts, path app/[id]/page.tsx'],
    ['Run `npm run test:unit -- --watch`', 'script test:unit'],
    ['`pnpm --filter web build` and `yarn install`', 'script build'],
    ['Run make lint first, and make sure it passes', 'script lint'],
    ['You can just check the log, or run `just check`', 'script check'],
    ['Call createFixture, then `push_entry()`', 'symbol createFixture, symbol push_entry'],
    ['React 18.2 with `pnpm@9`', 'version React 18.2, version pnpm@9'],
    ['Use `src/new.ts`, not `src/old.ts`', 'path src/new.ts'],
    ['Never use `oldHelper`; call `newHelper`', 'symbol newHelper'],
    ['Never edit `src/schema.ts` by hand', 'path src/schema.ts'],
    ['`src/old.ts` was removed. Settings are in `src/new.ts`', 'path src/new.ts'],
    ['`src/a.ts` and `src/b.ts` no longer exist', ''],
    ['Use `make test` instead of `npm run check`', 'script test'],
    ['Never: Use `oldHelper`', ''],
    ['`src/pool.ts` - Added `openPool`', ''],
    ['Fixed a leak in src/pool.ts', ''],
    ['Tests are `src/**/*.test.ts`, `src/<name>/index.ts`, `path/to/file.ts` or `docs/...`', ''],
    ['See https://example.com/src/a.ts and ~/.config/a.json', ''],
  ];
  for (const [content, expected] of rows) {
    it(content, () => {
      const names = namesIn({ content, type: 'semantic', heading: null });
      assert.equal(names.map(({ kind, name }) => `${kind} ${name}`).join(', '), expected);
      for (const { name, start } of names) assert.ok(content.startsWith(name, start));
    });
  }

  it('is nothing, for an event or under a heading about the past', () => {
    const content = 'The pool is in src/pool.ts';
    assert.deepEqual(namesIn({ content, type: 'episodic', heading: null }), []);
    assert.deepEqual(namesIn({ content, type: 'semantic', heading: 'Changelog > 1.2' }), []);
  });
});

describe('a moved path, as its text would have it', () => {
  const rows = [
    ['src/a.ts', '', 'src/a.ts', 'lib/a.ts', 'lib/a.ts'],
    ['./src/', '', 'src', 'lib', './lib/'],
    ['a.ts', '', 'src/a.ts', 'src/b.ts', 'b.ts'],
    ['src/a.ts', '', 'web/src/a.ts', 'web/lib/a.ts', 'lib/a.ts'],
    ['src/a.ts', 'web', 'web/src/a.ts', 'core/a.ts', '../core/a.ts'],
    ['../docs/a.md', '.github', 'docs/a.md', 'guide/a.md', '../guide/a.md'],
    ['src\\a.ts', '', 'src/a.ts', 'lib/a.ts', 'lib\\a.ts'],
  ];
  for (const [name, folder, from, to, expected] of rows) {
    it(`${name} in "${folder}"`, () =>
      assert.equal(respelled({ kind: 'path', name, start: 0, folder }, from, to), expected));
  }
});
