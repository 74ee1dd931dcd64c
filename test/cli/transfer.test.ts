import assert from 'node:assert/strict';
import fs from 'node:fs';
import { useSandbox } from '../support/soul';

describe('soul import and soul export', () => {
  const t = useSandbox();

  it('previews, reports a bad row by its line, and takes the rest', () => {
    t.box.write('memory.json', '{"type":"entity","name":"Billing","observations":["Uses Postgres"]}\noops\n');
    const preview = t.box.run(['import', 'memory.json', '--dry-run']);
    assert.match(preview.stdout, /^created +1 {2}Billing: Uses Postgres\n.*1 created.*1 problem\n$/);
    assert.match(preview.stderr, /memory.json:2: not valid JSON/);
    const { changeId, ...result } = t.box.json(['import', t.box.folder, 'memory.json']);
    const counts = { created: 1, skipped: 0, merged: 0, flagged: 0, retired: 0, general: 0, redacted: 0 };
    assert.deepEqual(result, {
      format: 'server-memory',
      ...counts,
      problems: [{ line: 2, message: 'not valid JSON' }],
    });
    assert.equal(t.box.json(['undo']).undone.id, changeId);
  });

  it('writes an export to standard output, and the block into a file', () => {
    t.box.json(['observe', 'We deploy on Fridays']);
    const lines = t.box.run(['export']).stdout.trimEnd().split('\n');
    assert.deepEqual(
      lines.map((line) => JSON.parse(line).content),
      [undefined, 'We deploy on Fridays'],
    );
    t.box.json(['share', JSON.parse(lines[1]!).id]);
    const { file } = t.box.json(['export', '--into', '.github/copilot-instructions.md']);
    assert.match(fs.readFileSync(file, 'utf8'), /^<!-- soul:start[^]*We deploy on Fridays[^]*soul:end -->\n$/);
  });

  it('says why its own empty export, or a file with only its block, gives nothing', () => {
    for (const args of [
      ['-o', 'empty.jsonl'],
      ['--into', 'AGENTS.md'],
    ]) {
      t.box.json(['export', ...args]);
      const { created, changeId, problems } = t.box.json(['import', args[1]!]);
      assert.deepEqual([created, changeId], [0, null]);
      assert.match(problems[0].message, /no memories|no statements/);
    }
  });

  for (const [args, cause] of [
    [['import', 'nothing.md'], /no such file/],
    [['import', '.', '--format', 'csv'], /format must be one of/],
    [['import', '.'], /soul follow/],
    [['export', '--format', 'mem0'], /must be one of: jsonl, markdown, soul/],
    [['export', '--into', 'package.json'], /not a Markdown file/],
    [['export', '--into', 'AGENTS.md', '--all'], /--into/],
  ] as const) {
    it(`refuses ${args.join(' ')}, and writes nothing`, () => {
      const { status, stderr } = t.box.run([...args]);
      assert.match(stderr, cause);
      assert.deepEqual([status, t.box.files().size], [2, 0]);
    });
  }
});
