import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { runInThread } from '../../src/app/background/start';
import { active, CLI, observe, useSandbox } from '../support/soul';

const THREAD = path.join(path.dirname(CLI), 'thread.js');

describe('a job in a thread', () => {
  const here = useSandbox();

  it("works on its session's store", async () => {
    const soul = await here.box.open({ origin: 'editor', storage: here.box.mkdir('storage') });
    observe(soul, { content: 'Noor owns billing' });
    const { database } = await runInThread(THREAD, soul, { name: 'doctor' });
    assert.ok(database.startsWith(here.box.mkdir('storage')), database);
  });

  it('leaves no purged text for the session to write back', async () => {
    const { soul, box } = here;
    const { id } = observe(soul, { content: 'The vault word is zanzibar' });
    await runInThread(THREAD, soul, { name: 'purge', input: [id] });
    observe(soul, { content: 'Noor owns billing' });
    soul.rest();
    const holders = [...box.files()].filter(([, bytes]) => bytes.includes('zanzibar')).map(([file]) => file);
    assert.deepEqual(holders, []);
  });

  it('repairs a store under its session', async () => {
    const { soul, box } = here;
    observe(soul, { content: 'Noor owns billing' });
    fs.writeFileSync(box.json(['doctor']).database, 'junk');
    assert.equal((await runInThread(THREAD, soul, { name: 'doctor' })).ok, false);
    assert.equal((await runInThread(THREAD, soul, { name: 'repair' })).ok, true);
    assert.deepEqual(active(soul), ['Noor owns billing']);
  });

  it('fails with the code and the message of the use case', async () => {
    const input = { file: here.box.write('AGENTS.md', '- Use pnpm\n') };
    const expected = { name: 'SoulError', code: 'invalid-input', message: /AGENTS\.md is not an export/ };
    await assert.rejects(runInThread(THREAD, here.soul, { name: 'export', input }), expected);
  });

  it('fails when the thread breaks, or ends with no result', async () => {
    const run = (code: string) => runInThread(here.box.write('thread.js', code), here.soul, { name: 'doctor' });
    await assert.rejects(run('throw new Error("Broken")'), /Broken/);
    await assert.rejects(run('process.exit(3)'), /ended with status 3/);
  });
});
