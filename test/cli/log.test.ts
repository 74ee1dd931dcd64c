import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { sinceTime, whoAndWhen } from '../../src/core/since';
import { useServers } from '../support/mcp';

describe("an owner's view of what agents did", () => {
  const mcp = useServers();
  const texts = (...args: string[]) => mcp.box.json(args).map(({ content }) => content);

  it('has the changes with their time, author and branch, and filters them and the list', async () => {
    execFileSync('git', ['init', '--quiet', '--initial-branch=billing'], { cwd: mcp.box.folder });
    await (await mcp.start()).call('soul_observe', { content: 'Logs go to Loki' });
    mcp.box.json(['observe', 'We deploy on Fridays']);
    const line = (rest: string) => `\\w{12}  \\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d  ${rest}\n`;
    const both =
      line('cli on billing  created .*Fridays"') + line('agent \\(test-agent\\) on billing  created .*Loki"');
    assert.match(mcp.box.run(['log']).stdout, new RegExp(`^${both}$`));
    const [{ at }] = mcp.box.json(['log']);
    for (const command of ['log', 'list']) {
      assert.deepEqual(texts(command, '--origin', 'agent', '--since', '7d', '--limit', '1'), ['Logs go to Loki']);
      assert.deepEqual(texts(command, '--since', at), ['We deploy on Fridays']);
    }
    assert.match(mcp.box.run(['log', '--since', 'soon']).stderr, /since must be an age/);
  });

  it('reads an age or a local date, and refuses a day that does not exist', () => {
    assert.equal(sinceTime('2w', Date.parse('2026-03-15T10:00Z')), '2026-03-01T10:00:00.000Z');
    assert.equal(sinceTime('2026-03-01', 0), new Date(2026, 2, 1).toISOString());
    for (const since of ['2026-02-30', '7', '-1d', '2026-03-01T25:00', '']) {
      assert.equal(whoAndWhen.safeParse({ since }).success, false, since);
    }
  });

  it('forgets, restores, replaces and purges several at once, or none if an id is wrong', async () => {
    const { call } = await mcp.start();
    const ids: string[] = [];
    for (const content of ['Logs go to Loki', 'We use pnpm']) ids.push((await call('soul_observe', { content })).id);
    assert.match(mcp.box.run(['forget', ids[0], 'feedbeef']).stderr, /No memory has the id feedbeef/);
    assert.equal(texts('list').length, 2);
    assert.deepEqual(mcp.box.json(['forget', ...ids]).ids, ids);
    assert.deepEqual(texts('restore', '.', ...ids), ['Logs go to Loki', 'We use pnpm']);
    assert.deepEqual(
      mcp.box.json(['log', '--origin', 'cli']).map(({ kind }) => kind),
      ['restored', 'deleted'],
    );

    const { contradictions } = await call('soul_observe', { content: 'The stack is in docs/stack.md', replaces: ids });
    assert.deepEqual([contradictions.map(({ id }) => id), texts('list').length], [ids, 1]);
    assert.deepEqual(mcp.box.json(['forget', ...ids, '--purge', '--yes']).ids, ids);
  });
});
