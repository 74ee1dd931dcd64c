import type { CommandSpec } from '../command';

/** Half of the time-out that set-up gives the hook. It ends a wait for input that never closes. */
const DEADLINE_MS = 5_000;
/** A tool's whole output comes with its event. */
const MAX_EVENT_BYTES = 64 * 2 ** 20;

export const hook: CommandSpec = {
  name: 'hook',
  group: 'Set up',
  summary: "Answer an agent's hook with the memories for that moment; setup registers it",
  words: [],
  options: [
    { flags: '--client <name>', help: 'whose JSON is on standard input: claude, codex, gemini, cursor or vscode' },
  ],
  examples: ['echo \'{"hook_event_name":"SessionStart"}\' | soul hook --client claude'],
  // Status 2 would refuse the user's prompt.
  neverFails: true,
  async run({ soul, options, terminal }) {
    const [{ readText }, { answerHook }] = await Promise.all([
      import('../../app/transfer/read-text'),
      import('../../app/agents/hook/hook'),
    ]);
    const deadline = setTimeout(() => terminal.stdin.destroy(), DEADLINE_MS).unref();
    const json = await readText(terminal.stdin, 'Standard input', MAX_EVENT_BYTES);
    clearTimeout(deadline);
    const reply = await answerHook(soul, options, json);
    if (reply) terminal.stdout.write(`${JSON.stringify(reply)}\n`);
  },
};
