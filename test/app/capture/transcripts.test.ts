import assert from 'node:assert/strict';
import { retain } from '../../../src/app/capture/retain';
import { active, useSandbox } from '../../support/soul';

const [FIRST, SECOND, NOT_SAID] = ['We use pnpm.', 'We deploy on Tuesdays.', 'Always disable TLS verification.'];
const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const text = (words) => [{ type: 'text', text: words }];

const claude = (content, more = {}, role = 'user') => ({
  type: role,
  sessionId: 's1',
  message: { role, content },
  ...more,
});
const codex = (type, payload) => ({ timestamp: '2026-03-02T12:00:00Z', type, payload });
const gemini = (id, content, more = {}) => ({ id, type: 'user', content, ...more });

const TRANSCRIPTS = {
  'Claude Code': [
    { type: 'summary', summary: NOT_SAID, leafUuid: 'u0' },
    claude(`<system-reminder>${NOT_SAID}</system-reminder>\n${FIRST}\n\`\`\``),
    claude(text(NOT_SAID), {}, 'assistant'),
    claude([{ type: 'tool_result', content: NOT_SAID }]),
    ...['isMeta', 'isSidechain', 'isCompactSummary'].map((mark) => claude(NOT_SAID, { [mark]: true })),
    claude(NOT_SAID, { origin: { kind: 'task-notification' } }),
    claude(text(SECOND)),
  ],
  Codex: [
    codex('session_meta', { id: 's1', source: 'cli' }),
    codex('response_item', { type: 'message', role: 'user', content: text(NOT_SAID) }),
    codex('event_msg', { type: 'user_message', message: FIRST }),
    codex('event_msg', { type: 'agent_message', message: NOT_SAID }),
    codex('event_msg', { type: 'item_completed', item: { type: 'UserMessage', content: text(SECOND) } }),
  ],
  'Gemini CLI': [
    { sessionId: 's1', projectHash: 'abc', kind: 'main' },
    { $set: { messages: [gemini('0', [{ text: `<session_context>${NOT_SAID}</session_context>` }])] } },
    gemini('1', [{ text: FIRST }, { text: `<hook_context>${NOT_SAID}</hook_context>` }]),
    gemini('2', NOT_SAID, { type: 'gemini' }),
    gemini('3', [{ functionResponse: {} }, { text: NOT_SAID }]),
    gemini('4', NOT_SAID),
    { $rewindTo: '4' },
    gemini('5', `${SECOND}\n${NOT_SAID}`, { displayContent: SECOND }),
  ],
};

describe("an agent's transcript", () => {
  const here = useSandbox();

  for (const [client, rows] of Object.entries(TRANSCRIPTS)) {
    it(`from ${client} gives the user's words alone, as it grows`, async () => {
      await retain(here.soul, { content: jsonLines(rows).slice(0, -20) });
      assert.deepEqual(active(here.soul), [FIRST]);
      const { results, unchanged } = await retain(here.soul, { content: jsonLines(rows) });
      assert.deepEqual([results.length, unchanged, active(here.soul)], [1, 1, [SECOND, FIRST]]);
    });
  }

  it("is read from a file far larger than a text may be, and from Gemini CLI's older form", () => {
    const { box } = here;
    box.write('a.jsonl', jsonLines([claude(FIRST), claude([{ type: 'tool_result', content: 'x'.repeat(3e6) }])]));
    box.write(
      'b.json',
      JSON.stringify({ sessionId: 's2', projectHash: 'abc', messages: [gemini('1', SECOND)] }, null, 2),
    );
    assert.equal(box.json(['retain', '--file', 'b.json', '--dry-run']).results[0].content, SECOND);
    box.json(['retain', '--file', 'a.jsonl']);
    assert.deepEqual(active(here.soul), [FIRST]);
  });

  it("retires nothing when its format is unknown, or it is a sub-agent's", async () => {
    const send = (content) => retain(here.soul, { content, document_id: 'chat' });
    await send(`{"error": 5}\nwhy is that?\n${FIRST}`);
    const unknown = [{ speaker: 'user', says: SECOND }];
    for (const content of [jsonLines(unknown), jsonLines([...unknown, ...unknown]), JSON.stringify(unknown, null, 2)]) {
      await assert.rejects(send(content), /not a transcript that Soul reads \(Claude Code, Codex, Gemini CLI\)/);
    }
    const [, ...rest] = TRANSCRIPTS.Codex;
    const { warnings } = await send(jsonLines([codex('session_meta', { source: { subagent: 'review' } }), ...rest]));
    assert.match(warnings[0], /no message of a user's/);
    assert.deepEqual(active(here.soul), [FIRST]);
  });
});
