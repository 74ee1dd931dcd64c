import assert from 'node:assert/strict';
import path from 'node:path';
import { Workplace } from './stand-in';

const AT_START = 'Releases are cut from main on Tuesdays';
const ON_PROMPT = 'The invoice export timed out during the March audit';
const ON_CODE = 'The payment client gives up after three retries';
const RULE = 'Never push generated files to the repository';
const LEARNT = 'The ledger service is written in Go';
const INSTRUCTION = 'From now on, always run the linter before you commit';
const PROMPT = `The invoice export timed out. ${INSTRUCTION}.`;
const [BEFORE, AFTER] = ['export const retries = 3;', 'export const backoff = (n) => 2 ** n;'];

async function codex(place: Workplace) {
  const patch = `*** Begin Patch\n*** Update File: pay.ts\n@@\n-${BEFORE}\n+${AFTER}\n*** End Patch`;
  const call = (name: string, input: object, namespace?: string) => {
    return { type: 'function_call', call_id: name, name, namespace, arguments: JSON.stringify(input) };
  };
  const script = [
    call('soul_observe', { content: LEARNT }, 'mcp__soul'),
    call('soul_recall', { query: 'ledger' }, 'mcp__soul'),
    call('exec_command', { cmd: `apply_patch <<'END'\n${patch}\nEND` }),
  ];
  const done = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'ok' }] };
  const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
  const address = await place.serve((turn) => [
    { type: 'response.created', response: { id: `r${turn}` } },
    { type: 'response.output_item.done', item: script[turn] ?? done },
    { type: 'response.completed', response: { id: `r${turn}`, usage } },
  ]);
  const config = `
    model = "stub"
    model_provider = "stub"
    check_for_update_on_startup = false
    web_search = "disabled"
    analytics.enabled = false
    feedback.enabled = false
    otel.metrics_exporter = "none"
    features = { apps = false, plugins = false }
    model_providers.stub = { name = "Stub", base_url = "${address}/v1", wire_api = "responses" }
    projects.${JSON.stringify(place.folder)}.trust_level = "trusted"
  `;
  place.write(place.home, '.codex/config.toml', config);
  // The switch stands in for the user's trusting the hooks, which set-up tells them to do.
  const trust = ['--dangerously-bypass-hook-trust'];
  // What a user would approve at the prompt.
  const approval = ['--config', 'mcp_servers.soul.tools.soul_observe.approval_mode="approve"'];
  await place.run('codex', ['exec', ...trust, ...approval, '--sandbox', 'workspace-write', PROMPT]);
  return place.transcript('.codex/sessions');
}

async function gemini(place: Workplace) {
  const edit = { file_path: path.join(place.folder, 'pay.ts'), content: `${AFTER}\n` };
  const script = [
    { functionCall: { name: 'mcp_soul_soul_observe', args: { content: LEARNT } } },
    { functionCall: { name: 'mcp_soul_soul_recall', args: { query: 'ledger' } } },
    { functionCall: { name: 'write_file', args: edit } },
  ];
  const address = await place.serve((turn) => [
    { candidates: [{ content: { role: 'model', parts: [script[turn] ?? { text: 'ok' }] }, finishReason: 'STOP' }] },
  ]);
  const settings = {
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    // What a user would approve at the prompt.
    tools: { allowed: script.map(({ functionCall }) => functionCall.name) },
  };
  place.write(place.home, '.gemini/settings.json', JSON.stringify(settings));
  const env = { GOOGLE_GEMINI_BASE_URL: address, GEMINI_API_KEY: 'none', GEMINI_CLI_TRUST_WORKSPACE: 'true' };
  await place.run('gemini', ['--model', 'gemini-2.5-flash', '-p', PROMPT], env);
  return place.transcript('.gemini/tmp');
}

const OWN_FILES = {
  codex: ['.codex/config.toml', '# Ours\n[mcp_servers.docs]\ncommand = "docs"\nenabled = false\n'],
  gemini: ['.gemini/settings.json', '{\n  // Ours\n  "ui": { "hideTips": true }\n}\n'],
};

for (const [client, converse] of Object.entries({ codex, gemini })) {
  describe(`the real ${client}, after soul setup alone`, () => {
    let place: Workplace;
    let transcript: string;
    const ids: Record<string, string> = {};
    const times = (text: string) => place.requests.at(-1)!.split(text).length - 1;

    before(async () => {
      place = new Workplace();
      place.write(place.folder, ...(OWN_FILES[client] as [string, string]));
      place.write(place.folder, 'pay.ts', `${BEFORE}\n`);
      place.write(place.folder, 'AGENTS.md', `- ${RULE}\n`);
      ids.start = place.soul('observe', AT_START).id;
      // An event is not in the context, so only the prompt can bring it.
      ids.prompt = place.soul('observe', ON_PROMPT, '--type', 'episodic').id;
      ids.code = place.soul('observe', ON_CODE, '--at', 'pay.ts:1').id;
      place.soul('setup');
      transcript = await converse(place);
    });
    after(() => place?.close());

    it('gives its model the context, and what bears on the prompt, each once and with its id', () => {
      assert.ok(place.requests[0].includes(`${AT_START} (${ids.start})`));
      assert.ok(place.requests[0].includes(`${ON_PROMPT} (${ids.prompt})`));
      assert.deepEqual([times(AT_START), times(ON_PROMPT)], [1, 1]);
    });

    it('has the rules of AGENTS.md once, whether or not it loads that file itself', () => {
      assert.equal(times(RULE), 1);
    });

    it('invites its model to store an instruction', () => {
      assert.match(place.requests[0], /soul_observe can store it/);
    });

    it("lands the model's tool call in the store, and shows the model a result as compact text", () => {
      const [change] = place.soul('log', '--origin', 'agent');
      assert.deepEqual([change?.kind, change?.content], ['created', LEARNT]);
      assert.match(change.client, new RegExp(client));
      assert.ok(place.requests[2].includes(`- ${LEARNT} (${change.memoryId})`));
      assert.doesNotMatch(place.requests[2], /seenCount/);
    });

    it('tells its model which memory its edit made stale', () => {
      assert.doesNotMatch(place.requests[2], /no longer be true/);
      assert.match(place.requests[3], new RegExp(`no longer be true.*${ON_CODE} \\(${ids.code}; stale: `));
    });

    it("writes a transcript of which only the person's instruction is retained", () => {
      const before = new Set(place.soul('list').map(({ id }) => id));
      place.soul('retain', '--file', transcript);
      const added = place.soul('list').filter(({ id }) => !before.has(id));
      assert.equal(added.length, 1, JSON.stringify(added));
      assert.match(added[0].content, /always run the linter before you commit/i);
    });
  });
}
