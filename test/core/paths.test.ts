import assert from 'node:assert/strict';
import { covers, holdsFor, holdsIn, overlap, pathsInput } from '../../src/core/paths';

describe('where a memory holds', () => {
  const table = (name: string, test: (one: never, other: never) => boolean, rows: [unknown, unknown, boolean][]) =>
    it(name, () =>
      assert.deepEqual(
        rows.map(([one, other]) => [one, other, test(one as never, other as never)]),
        rows,
      ),
    );

  table('for a file', holdsFor, [
    [[], 'a.ts', true],
    [['web'], 'web/src/.env', true],
    [['web/**'], 'webhooks/a.ts', false],
    [['*.md'], 'docs/a.md', false],
    [['**/*.{ts,tsx}'], 'a/b.tsx', true],
    [['app/\\[id\\]/**'], 'app/[id]/page.tsx', true],
  ]);
  table('in a folder', holdsIn, [
    [['web/**'], '', false],
    [['web/**'], 'web/src', true],
    [['web'], 'web/src', true],
    [['**/*.ts'], 'api/v1', true],
    [['*.md'], 'api', false],
    [['packages/*/src/**'], 'packages/a/src', true],
    [['**/generated/**'], '', false],
    [['packages/*/src/**'], 'packages/a/test', false],
  ]);
  table('beside another', overlap, [
    [[], ['web/**'], true],
    [['web/**'], ['api/**'], false],
    [['web/**'], ['**/*.ts'], true],
    [['**/*.py'], ['**/*.{ts,tsx}'], false],
    [['**/*.test.ts'], ['src/**/*.ts'], true],
  ]);
  table('around another', covers, [
    [[], ['web/**'], true],
    [['web/**'], [], false],
    [['web'], ['web/src/*.ts'], true],
    [['web/**/*.ts'], ['web/**'], false],
  ]);

  it('takes globs as people type them, and none that leads outside', () => {
    assert.deepEqual(pathsInput.parse(['./web/', 'api\\v1', '']), ['web/**', 'api/v1']);
    for (const glob of ['../other', '/etc', 'C:/x']) assert.ok(!pathsInput.safeParse(glob).success, glob);
  });
});
