import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { retain } from '../../src/app/capture/retain';
import { undo } from '../../src/app/history/undo';
import { listMemories } from '../../src/app/recall/list';
import { portsDocument } from '../support/ports';
import { active, CLI, observe, useSandbox } from '../support/soul';

describe('long work', () => {
  const here = useSandbox();
  const total = 600;
  const api = (port) => `The API listens on port ${port}.`;
  const content = [api(80), api(81), portsDocument(total), api(80)].join('\n\n');

  function assertRetainedOnce() {
    const memories = listMemories(here.soul);
    assert.deepEqual([memories.length, memories.filter(({ seenCount }) => seenCount > 1)], [total + 1, []]);
    assert.ok(active(here.soul).includes(api(80)));
  }

  it('finishes beside a writer that never pauses, lets it in, and is one change', async () => {
    const file = here.box.write('notes.md', content);
    await observe(here.soul, { content: 'Noor owns billing', domain: 'other' });
    let run;
    void here.box.start(['retain', '--file', file, '--json']).then((ended) => (run = ended));
    const seen = new Set<number>();
    while (!run) {
      await observe(here.soul, { content: 'Noor owns billing', domain: 'other' });
      seen.add(here.soul.read('project', (db) => db.value('SELECT count(*) FROM memories')));
      await setTimeout(0);
    }
    assert.equal(run.status, 0, run.stderr);
    assert.ok(seen.size > 3, 'the other writer wrote while the retain was under way');
    assert.equal(active(here.soul, { domain: 'default' }).length, total + 1);
    undo(here.soul, { change: JSON.parse(run.stdout).changeId });
    assert.deepEqual(active(here.soul), ['Noor owns billing']);
  });

  it('retires nothing when it is cancelled, and is finished by running it again', async () => {
    await retain(here.soul, { content: 'Noor owns billing.', document_id: 'notes' });
    const controller = new AbortController();
    const onProgress = (done) => done > 0 && controller.abort(new Error('Enough'));
    const input = { content, document_id: 'notes' };
    await assert.rejects(retain(here.soul, input, { onProgress, signal: controller.signal }), /Enough/);
    assert.ok(active(here.soul).includes('Noor owns billing.'));
    assert.ok(active(here.soul).length < total);
    await retain(here.soul, input);
    assertRetainedOnce();
  });

  it('is finished by running it again after a kill', async () => {
    const { box } = here;
    const args = ['retain', '--file', box.write('notes.md', content)];
    const child = spawn(process.execPath, [CLI, ...args], { cwd: box.folder, env: box.env, stdio: 'ignore' });
    const ended = once(child, 'exit');
    while (child.exitCode === null && listMemories(here.soul, { limit: 1 }).length === 0) await setTimeout(2);
    child.kill('SIGKILL');
    await ended;
    box.json(args);
    assertRetainedOnce();
  });
});
