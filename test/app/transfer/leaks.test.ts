import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { withDefaults } from '../../../src/core/memory';
import { useSandbox } from '../../support/soul';

describe('what an export carries to others', () => {
  const here = useSandbox();
  function exported() {
    here.box.json(['export', '--into', 'AGENTS.md']);
    here.box.json(['export', '-o', 'out.jsonl']);
    return ['AGENTS.md', 'out.jsonl'].map((name) => fs.readFileSync(path.join(here.box.folder, name), 'utf8')).join('');
  }

  it('has nothing that was retained from a private or ignored file', () => {
    const { box } = here;
    box.write('.gitignore', 'notes/\n');
    const hosts = { 'CLAUDE.local.md': 'zebra', 'notes/mine.md': 'okapi', 'docs/team.md': 'heron' };
    for (const [file, host] of Object.entries(hosts)) {
      box.write(file, `Remember that the ${host} service runs on ${host}.example.org.\n`);
      assert.equal(box.json(['retain', '--file', file]).results.length, 1);
    }
    assert.match(exported(), /heron/);
    assert.doesNotMatch(exported(), /zebra|okapi/);
  });

  it('has no secret that an earlier version stored', () => {
    const at = new Date().toISOString();
    const memory = {
      id: 'abcdefabcdef',
      type: 'semantic',
      content: 'DB_PASSWORD=aB3&Zk8qT2vLx9Rw',
      createdAt: at,
      updatedAt: at,
    };
    here.box.json(['observe', 'Prices are in cents']);
    here.soul.write('project', (tx) => tx.put('memories', { ...withDefaults(memory), direct: true }));
    assert.equal(here.box.json(['list']).length, 2);
    assert.doesNotMatch(exported(), /Zk8q/);
  });

  it('says in a .soul archive where a memory holds', () => {
    const { box } = here;
    box.json(['observe', '--paths', 'web/**', 'Indent with 2 spaces']);
    box.json(['export', '-o', 'out.soul']);
    const archive = unzipSync(fs.readFileSync(path.join(box.folder, 'out.soul')));
    const [entry] = JSON.parse(strFromU8(archive['memory/semantic.json']!));
    assert.equal(entry.content, 'In web/**: Indent with 2 spaces');
  });
});
