import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileMarks, followRename } from '../../../src/app/anchors/marks';
import { confirmAnchor, thenAndNow } from '../../../src/app/anchors/still-true';
import { getMemory } from '../../../src/app/catalog/present';
import { undo } from '../../../src/app/history/undo';
import { context } from '../../../src/app/recall/context';
import { listMemories } from '../../../src/app/recall/list';
import { recallByWords } from '../../../src/app/recall/recall';
import { observe, useSandbox } from '../../support/soul';

const FACT = 'The gateway limits our retries';
const CODE =
  'const TIMEOUT = 30;\nconst RETRIES = 3;\n\nfunction send(request) {\n  log(request);\n  return post(request);\n}\n\nrun();\n';

describe('a stale memory', () => {
  const t = useSandbox();
  const anchorOf = (id: string) => Object.values(getMemory(t.soul, { id }).anchor ?? {}).join(' ');
  function anchored(lines: string, edited = CODE) {
    t.box.write('src/a.ts', CODE);
    const { id } = observe(t.soul, { content: FACT, at: `src/a.ts:${lines}` });
    t.box.write('src/a.ts', edited);
    return id;
  }

  it('is reported by list, recall and context', () => {
    const id = anchored('2', CODE.replace('= 3;', '= 5;'));
    assert.equal(listMemories(t.soul, { stale: true })[0]?.id, id);
    assert.equal(recallByWords(t.soul, { query: 'gateway' }).memories[0]?.anchor?.state, 'stale');
    assert.match(context(t.soul).markdown, /stale/);
  });

  const edits: [name: string, lines: string, edited: string, confirmed: string][] = [
    ['a changed value', '2', CODE.replace('= 3;', '= 5;'), 'src/a.ts 2 2 fresh'],
    ['a changed value that has moved', '2', `// Limits\n${CODE.replace('= 3;', '= 5;')}`, 'src/a.ts 3 3 fresh'],
    [
      'a block that grew',
      '4-7',
      CODE.replace('  return', '  check(quota);\n  sign(key);\n  return'),
      'src/a.ts 4 9 fresh',
    ],
    ['a block that shrank', '4-7', CODE.replace('  log(request);\n', ''), 'src/a.ts 4 6 fresh'],
    ['a line that has gone, though a like one took its place', '1', CODE.replace('const TIMEOUT = 30;\n', ''), ''],
    ['an emptied file', '4-7', '', ''],
  ];
  for (const [name, lines, edited, confirmed] of edits) {
    it(`can be confirmed after ${name}, and that can be undone`, () => {
      const id = anchored(lines, edited);
      assert.match(anchorOf(id), /stale/);
      confirmAnchor(t.soul, id);
      assert.equal(anchorOf(id), confirmed);
      undo(t.soul);
      assert.match(anchorOf(id), /stale/);
    });
  }

  it('shows its old text in the present file', () => {
    const now = `// Limits\n${CODE.replace('= 3;', '= 5;')}`;
    assert.deepEqual(thenAndNow(t.soul, anchored('2', now)), {
      path: 'src/a.ts',
      then: `// Limits\n${CODE}`,
      now,
      line: 3,
    });
  });

  it('is confirmed by being stated of the new lines, which would not move a fresh one', () => {
    const id = anchored('2', CODE.replace('= 3;', '= 5;'));
    observe(t.soul, { content: FACT, at: 'src/a.ts:2' });
    observe(t.soul, { content: FACT, at: 'src/a.ts:1' });
    assert.equal(anchorOf(id), 'src/a.ts 2 2 fresh');
  });

  it('is found under a new name, and stays there through an edit once the rename is known', async () => {
    const id = anchored('2');
    fs.renameSync(path.join(t.box.folder, 'src'), path.join(t.box.folder, 'lib'));
    assert.deepEqual(
      (await fileMarks(t.soul, 'lib/a.ts', () => CODE, {})).map((mark) => mark.id),
      [id],
    );
    followRename(t.soul, 'src', 'lib');
    t.box.write('lib/a.ts', CODE.replace('= 3;', '= 5;'));
    assert.equal(anchorOf(id), 'lib/a.ts 2 2 stale');
  });
});
