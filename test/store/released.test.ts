// Each zip in released/ holds a store as a release wrote it, with a log, and what that release listed and exported.
// They are never made anew: a later release must open them as they are.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { useSandbox } from '../support/soul';

/** A later release may add fields. */
function assertHolds(
  actual: Record<string, unknown>[],
  expected: Record<string, unknown>[],
  fields = Object.keys(expected[0]),
) {
  const picked = (rows: typeof actual) =>
    Object.fromEntries(rows.map((row) => [row.id, fields.map((field) => row[field])]));
  assert.deepEqual(picked(actual), picked(expected));
}

const RELEASED = [1];

for (const schema of RELEASED) {
  describe(`what a release of schema ${schema} wrote`, () => {
    const here = useSandbox();
    const files = unzipSync(fs.readFileSync(path.join(__dirname, 'released', `schema-${schema}.zip`)));
    const expected = (name: string) => JSON.parse(Buffer.from(files[name]).toString());

    it('opens whole, with its index, history and documents', () => {
      const { box } = here;
      box.write('retry.ts', 'const retries = 3;\n');
      box.write('AGENTS.md', '# Rules\n\n- Never edit a merged migration\n- Prices are stored in cents\n');
      box.json(['observe', 'This store is about to be replaced']);
      const folder = path.dirname(box.json(['doctor']).database);
      for (const name of fs.readdirSync(folder)) fs.rmSync(path.join(folder, name));
      for (const name of Object.keys(files).filter((file) => file.startsWith('soul.db')))
        fs.writeFileSync(path.join(folder, name), files[name]);

      assertHolds(box.json(['list', '--all']), expected('memories.json'));
      assertHolds(box.json(['documents']), expected('documents.json'));
      assert.equal(box.json(['observe', 'The API listens on port 4200']).action, 'SKIPPED');
      assert.equal(box.json(['import', 'AGENTS.md']).changeId, null);
      assert.deepEqual(
        [1, 2].map(() => box.json(['undo']).undone.kind),
        ['skipped', 'edited'],
      );
      assert.equal(box.json(['recall', 'tea']).memories[0].content, 'I like tea');
    });

    it('imports as an export', () => {
      here.box.json(['import', here.box.write('export.jsonl', files['export.jsonl'])]);
      const fields = ['type', 'content', 'status', 'supersededBy', 'seenCount', 'decision', 'createdAt', 'updatedAt'];
      assertHolds(here.box.json(['list', '--all']), expected('memories.json'), fields);
    });
  });
}
