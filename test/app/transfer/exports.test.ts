import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { listConflicts, resolveConflict } from '../../../src/app/review/conflicts';
import { recordDecision, recordOutcome } from '../../../src/app/observe/decisions';
import { edit } from '../../../src/app/edit/edit';
import { forget } from '../../../src/app/edit/forget';
import { listMemories } from '../../../src/app/recall/list';
import type { Soul } from '../../../src/app/session';
import { exportMemories } from '../../../src/app/transfer/export';
import { importFile } from '../../../src/app/transfer/import';
import { MEMORY_TYPES, SCOPES } from '../../../src/core/memory';
import { active, observe, Sandbox, useSandbox } from '../../support/soul';

const PORT = 'The API listens on port 3000';
const everything = (soul: Soul) => listMemories(soul, { all: true });
const textOf = (soul: Soul, options = {}) => Buffer.from(exportMemories(soul, options).bytes).toString();

describe('a round trip through JSON Lines', () => {
  const content = fc.oneof(
    fc.constantFrom(
      PORT,
      'The API listens on port 4000',
      `${PORT} behind nginx`,
      'Noor maintains billing',
      'Noor maintains search',
    ),
    fc.string({ unit: 'binary', maxLength: 20 }).map((text) => `x\u2028"\n${text}`),
  );
  const fact = fc.record(
    {
      content,
      type: fc.constantFrom(...MEMORY_TYPES),
      scope: fc.constantFrom(...SCOPES),
      importance: fc.integer({ min: 1, max: 10 }),
      emotion: fc.constant('calm'),
      dedup: fc.boolean(),
      at: fc.constantFrom('a.ts:1', 'a.ts:2-3'),
    },
    { requiredKeys: ['content'] },
  );
  const step = fc.tuple(fact, fc.constantFrom('none', 'none', 'edit', 'forget', 'decide', 'keep', 'move'));

  it('loses nothing', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 15 }), async (steps) => {
        const boxes = [new Sandbox(), new Sandbox()] as const;
        try {
          for (const box of boxes) box.write('a.ts', 'f();\nf();\ng();\n');
          const [from, to] = [await boxes[0].open(), await boxes[1].open()];
          for (const [input, then] of steps) {
            const { id } = observe(from, input);
            const [pair] = listConflicts(from);
            if (then === 'edit') edit(from, { id, content: PORT });
            if (then === 'move') edit(from, { id, scope: 'general' });
            if (then === 'forget') forget(from, { ids: [id] });
            if (then === 'keep' && pair) resolveConflict(from, { id: pair.id, keep: 'both' });
            if (then === 'decide') {
              const decided = recordDecision(from, { decision: input.content, context: 'cost', entities: ['api'] });
              recordOutcome(from, { id: decided.memory.id, status: 'partial', lessons: ['Measure first'] });
            }
          }
          const exported = textOf(from, { all: true });
          const file = boxes[1].write('all.jsonl', exported);
          assert.deepEqual((await importFile(to, file, {})).problems, []);
          assert.deepEqual(everything(to), everything(from));
          assert.equal(textOf(to, { all: true }), exported);
          for (const soul of [from, to]) assert.equal((await importFile(soul, file, {})).changeId, null);
        } finally {
          for (const box of boxes) box.remove();
        }
      }),
      { seed: 7, numRuns: 25 },
    );
  }).timeout(120_000);
});

describe('soul-protocol', () => {
  const t = useSandbox();
  const entries = (name: string, list: object[]) => t.box.write(`fern/memory/${name}`, JSON.stringify(list));

  it('reads a folder as it is, with no reconciliation', async () => {
    const folder = path.dirname(t.box.write('fern/soul.json', '{"identity": {"name": "Fern"}}'));
    const old = { id: '1', content: 'Ships on Monday', created_at: '2025-01-02T03:04:05.678901' };
    entries('semantic/ops/entries.json', [
      { ...old, superseded_by: '2' },
      { id: '2', type: 'social', content: PORT, importance: 9, emotion: 'calm' },
      { id: '2', content: 'The API listens on port 4000' },
      { id: '3', content: 'Dangles', superseded_by: 'new' },
      { id: '4', content: 'Only flagged', superseded: true },
    ]);
    entries('episodic.json', [{ id: 'aaaaaaaaaaaa', content: 'User: Shipped it\nAgent: ' }]);
    const { created, flagged } = await importFile(t.soul, folder, {});
    const find = (text: string) => everything(t.soul).find(({ content }) => content === text)!;
    assert.deepEqual([created, flagged], [6, 0]);
    assert.deepEqual(active(t.soul), ['Shipped it', PORT, 'The API listens on port 4000']);
    assert.deepEqual([find(PORT).type, find(PORT).domain, find(PORT).importance], ['semantic', 'ops', 9]);
    assert.equal(find(old.content).supersededBy, find(PORT).id);
    assert.equal(find(old.content).createdAt, new Date(2025, 0, 2, 3, 4, 5, 678).toISOString());

    forget(t.soul, { ids: [find(PORT).id] });
    assert.equal((await importFile(t.soul, folder, {})).changeId, null);
    entries('episodic.json', [{ id: 'aaaaaaaaaaaa', content: 'Shipped it', superseded: true }]);
    await importFile(t.soul, folder, {});
    assert.deepEqual(active(t.soul), ['The API listens on port 4000']);
  });

  it('is written with local times, successors, and no scope', () => {
    t.box.json(['observe', PORT]);
    const { id } = t.box.json(['observe', 'The API listens on port 4000']);
    assert.equal(t.box.json(['export', '-o', 'out.soul'], { env: { TZ: 'Asia/Kolkata' } }).format, 'soul');
    const files = unzipSync(fs.readFileSync(path.join(t.box.folder, 'out.soul')));
    const [old, latest] = JSON.parse(strFromU8(files['memory/semantic.json']!));
    assert.deepEqual(JSON.parse(strFromU8(files['soul.json']!)), { identity: { name: 'project' } });
    assert.deepEqual([old.superseded_by, latest.superseded_by, 'scope' in old], [id, null, false]);
    assert.equal(new Date(`${latest.created_at}+05:30`).toISOString(), listMemories(t.soul)[0]?.createdAt);
  });
});
