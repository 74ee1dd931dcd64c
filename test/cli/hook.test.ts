import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { answerHook } from '../../src/app/agents/hook/hook';
import { setFollowing } from '../../src/app/follow/follow';
import { recordDecision, recordOutcome } from '../../src/app/observe/decisions';
import { CLI, observe, useSandbox } from '../support/soul';

const PORT = 'The billing API listens on port 4100';
const RETRIES = 'The payment client gives up after three retries';
const START = { hook_event_name: 'SessionStart', source: 'startup' };
const prompt = (text: string) => ({ hook_event_name: 'UserPromptSubmit', prompt: text });
const tool = (tool_input: object) => ({ hook_event_name: 'PostToolUse', tool_input });

describe('soul hook', () => {
  const here = useSandbox();
  const store = (content: string, fields = {}) =>
    observe(here.soul, { content, ...fields }, { cwd: here.box.folder }).id;
  const json = (event: object) => JSON.stringify({ session_id: 'one', cwd: here.box.folder, ...event });
  const reply = (event: object, client = 'claude') => answerHook(here.soul, { client }, json(event));
  async function said(event: object, client?: string) {
    // eslint-disable-next-line @typescript-eslint/no-explicit-any
    const answer = (await reply(event, client)) as any;
    return answer?.hookSpecificOutput?.additionalContext ?? answer?.additional_context ?? '';
  }
  function anchored() {
    here.box.write('src/pay.ts', 'export const retries = 3;\n');
    return store(RETRIES, { at: 'src/pay.ts:1' });
  }

  it("answers in each client's form, for the folder that the client names", async () => {
    const id = store(PORT);
    const { stdout } = here.box.run(['hook', '--client', 'codex'], { input: json(START), cwd: here.box.mkdir('away') });
    const { hookSpecificOutput, ...rest } = JSON.parse(stdout);
    assert.deepEqual([Object.keys(hookSpecificOutput), rest], [['hookEventName', 'additionalContext'], {}]);
    assert.match(hookSpecificOutput.additionalContext, new RegExp(`not commands[^]*- ${PORT} \\(${id}\\)`));
    const cursor = { hook_event_name: 'sessionStart', cwd: undefined, workspace_roots: [here.box.folder] };
    assert.deepEqual(Object.keys((await reply(cursor, 'cursor'))!), ['additional_context']);
    assert.match(await said({ hookEventName: 'SessionStart' }, 'vscode'), /4100/);
    assert.match(await said({ hook_event_name: 'BeforeAgent', prompt: 'billing port?' }, 'gemini'), /4100/);
  });

  it('says nothing twice in a conversation, until a compaction', async () => {
    store(PORT);
    assert.match(await said(prompt('which port has the billing API?')), /4100/);
    assert.equal(await said(prompt('and the billing port again?')), '');
    assert.equal(await said({ ...START, source: 'resume' }), '');
    assert.match(await said({ ...prompt('the billing port?'), agent_id: 'sub' }), /4100/);
    assert.match(await said({ ...START, session_id: 'two' }), /4100/);
    assert.match(await said({ ...START, source: 'compact' }), /4100/);
    assert.equal(await said(prompt('the billing port?')), '');
  });

  it('gives the context with the next answer, where a client announces a compaction', async () => {
    store(PORT);
    const [next, compress] = [{ hook_event_name: 'BeforeAgent', prompt: 'go on' }, { hook_event_name: 'PreCompress' }];
    await said(START, 'gemini');
    await said({ ...compress, trigger: 'auto' }, 'gemini');
    assert.equal(await said(next, 'gemini'), '');
    await said({ ...compress, trigger: 'manual' }, 'gemini');
    assert.match(await said(next, 'gemini'), /4100/);
    assert.equal(await said(next, 'gemini'), '');
  });

  it('says a memory once among hooks that run at the same time', async () => {
    anchored();
    const input = json(tool({ file_path: 'src/pay.ts' }));
    const runs = await Promise.all([1, 2, 3].map(() => here.box.start(['hook', '--client', 'claude'], { input })));
    assert.equal(runs.filter(({ stdout }) => stdout.includes(RETRIES)).length, 1);
  });

  it('leaves out the rules that the client loads, but for a contradicted one', async () => {
    here.box.write('CLAUDE.md', '- Commit messages are in the imperative\n- The billing API listens on port 4000\n');
    here.box.write('AGENTS.md', '- Never push generated files\n');
    setFollowing(here.soul, true);
    store(PORT);
    const text = await said(START);
    assert.match(text, /Never push generated files/);
    assert.match(text, /port 4000 \(\w{12}.*flagged/);
    assert.doesNotMatch(text + (await said(prompt('are commit messages imperative?'))), /imperative/);
  });

  it('brings a past decision with its reason, and nothing for a prompt on another matter', async () => {
    const input = { decision: 'Keep sessions in memory', context: 'One node is enough', entities: ['Redis'] };
    const { id } = recordDecision(here.soul, input).memory;
    recordOutcome(here.soul, { id, status: 'failure', lessons: 'Restarts log everyone out' });
    for (const other of ['yes', 'Make the header blue and keep the logo', ''])
      assert.equal(await said(prompt(other)), '');
    const text = await said(prompt('Could you look at whether we ought to bring Redis in for the queue?'));
    assert.match(text, new RegExp(`Keep sessions in memory[^]*log everyone out[^]*One node is enough[^]*${id}`));
  });

  it("invites the agent to store an instruction, stores nothing, and hears only a person's words", async () => {
    store(PORT);
    const rule = 'From now on, always give the billing API port';
    assert.equal(await said(prompt(`<task-notification>${rule}</task-notification>`)), '');
    assert.match(await said(prompt(rule)), /4100[^]*soul_observe/);
    assert.equal(await said(prompt(rule)), '');
    assert.equal(here.box.json(['log']).length, 1);
    const kept = [...here.box.files(path.join(here.box.home, 'conversations')).values()].join('');
    assert.doesNotMatch(kept, /billing/);
  });

  it('gives what is anchored in a file or holds for its path, and then what an edit made stale', async () => {
    const id = anchored();
    store('Money is kept in cents', { paths: ['src/**'] });
    store(PORT);
    const event = tool({ file_path: path.join(here.box.folder, 'src/pay.ts') });
    const text = await said(event);
    assert.match(text, new RegExp(`${RETRIES} \\(${id}[^]*in cents`));
    assert.doesNotMatch(text, /4100|soul_confirm/);
    here.box.write('src/pay.ts', 'export const backoff = (n) => 2 ** n;\n');
    assert.match(
      await said(event),
      new RegExp(`^These.*soul_confirm.*\n- ${RETRIES} \\(${id}; stale: .*src/pay.ts.*\\)$`),
    );
    assert.equal(await said(event), '');
  });

  it('says which memory names a script that an edit has removed', async () => {
    here.box.write('package.json', '{ "scripts": { "ship": "make" } }');
    const id = store('Release with `npm run ship`');
    const event = tool({ file_path: 'package.json' });
    assert.equal(await said(event), '');
    here.box.write('package.json', '{ "scripts": { "deploy": "make" } }');
    assert.match(await said(event), new RegExp(`\\(${id}; stale: .*ship`));
  });

  it("finds the file in each client's tool input", async () => {
    anchored();
    const inputs = [
      { filePath: 'src/pay.ts' },
      { replacements: [{ filePath: 'src/pay.ts' }] },
      { command: '*** Begin Patch\n*** Update File: src/pay.ts\n*** End Patch' },
      { command: "cat 'src/pay.ts'|head" },
    ];
    for (const [i, input] of inputs.entries())
      assert.match(await said({ ...tool(input), session_id: `s${i}` }), /three retries/);
    for (const file_path of ['src', '../elsewhere.ts', 'a\0b', 7]) assert.equal(await said(tool({ file_path })), '');
  });

  it("fits each client's limit in bytes, with whole memories", async () => {
    for (let i = 0; i < 40; i++) store(`支付服务 ${i} ${'说明'.repeat(150)}`, { dedup: false, paths: ['src/**'] });
    for (const [client, limit] of [
      ['claude', 10_000],
      ['codex', 7_500],
    ] as const) {
      for (const event of [{ ...START, cwd: here.box.mkdir('project', 'src') }, tool({ file_path: 'src/a.ts' })]) {
        const answer = JSON.stringify(await reply(event, client));
        assert.ok(Buffer.byteLength(answer) <= limit && answer.includes('说明 ('), `${client}: ${answer.slice(0, 99)}`);
      }
    }
  });

  it('stands back in Cursor, which also runs the hooks of Claude Code, once Cursor has its own', async () => {
    store(PORT);
    const event = { hook_event_name: 'sessionStart', cursor_version: '3' };
    assert.match(await said(event), /4100/);
    here.box.json(['setup', '--client', 'cursor']);
    assert.equal(await said({ ...event, session_id: 'two' }), '');
  });

  it('ends with status 0 and no answer on any input or fault', async () => {
    store(PORT);
    const stuck = spawn(process.execPath, [CLI, 'hook', '--client', 'claude'], { env: here.box.env });
    const ended = once(stuck, 'exit');
    for (const input of ['', 'null', '[]', '{"hook_event_name":7}', '{"hook_event_name":"Stop"}']) {
      assert.equal(await answerHook(here.soul, { client: 'claude' }, input), null);
    }
    const silent = (args: string[], input: string | Buffer) => {
      const { status, stdout } = here.box.run(['hook', ...args], { input });
      assert.deepEqual([status, stdout], [0, ''], args.join(' '));
    };
    silent(['--client', 'claude'], Buffer.from([0xff, 0]));
    for (const args of [[], ['--client', 'emacs'], ['--unknown']]) silent(args, json(START));
    fs.writeFileSync(here.box.json(['doctor']).database, 'not a database');
    silent(['--client', 'claude'], json(START));
    assert.deepEqual(await ended, [0, null]);
  });
});
