import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { messageOf, SoulError } from '../core/errors';
import { readArguments } from './arguments';
import type { Call, CommandSpec, Terminal } from './command';
import { COMMANDS } from './commands';
import { Output } from './output';
import { programOf } from './program';

/** The whole command, from its arguments to its exit status: 0 for done, 1 for failed, 2 for bad usage or input. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  const status = await statusOf(args, terminal);
  return COMMANDS.some(({ name, neverFails }) => neverFails && name === args[0]) ? 0 : status;
}

async function statusOf(args: string[], terminal: Terminal): Promise<number> {
  let status = 0;
  try {
    const program = programOf(terminal, async (spec, words, options) => {
      status = await execute(spec, words, options, terminal);
    });
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    new Output(terminal, false).error(messageOf(error));
    return error instanceof SoulError && ['invalid-input', 'not-found'].includes(error.code) ? 2 : 1;
  }
}

async function execute(
  spec: CommandSpec,
  words: string[],
  { json, ...options }: Call['options'],
  terminal: Terminal,
): Promise<number> {
  const out = new Output(terminal, json === true);
  const { folder, operand, ids = [] } = await readArguments(spec, words, options, terminal);
  const { openSoul } = await import('../app/session');
  // Optimising SQLite's code takes longer than a short command runs, and the process would wait for it at exit.
  // The flag is set last, since Node's own modules load more slowly once any flag has changed.
  if (!spec.isHeavy?.(options) && !terminal.keepsFlags) setFlagsFromString('--liftoff-only');
  const soul = await openSoul({
    folder,
    origin: 'cli',
    walksHistory: !spec.neverFails,
    env: terminal.env,
    warn: (message) => out.warn(message),
  });
  try {
    if (!spec.neverFails) await (await import('../app/upkeep/join-homes')).joinEarlierHomes(soul);
    return (await spec.run({ soul, operand, ids, words, options, out, terminal })) ?? 0;
  } finally {
    soul.finish();
  }
}
