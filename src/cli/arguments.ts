import * as fs from 'node:fs';
import { resolve } from 'node:path';
import type { CommandLine } from '../app/agents/commands';
import { SoulError } from '../core/errors';
import type { Call, CommandSpec, Terminal } from './command';

const QUOTE_HINT = 'If that is part of the text, put the whole text in quotes.';
/** Room for the longest text that any command takes, in any encoding. The use case applies its own limit. */
const MAX_STDIN_BYTES = 8 * 2 ** 20;

export interface Arguments {
  folder: string;
  operand: string | undefined;
  ids?: string[];
}

/** Sorts `[path] <operand>` out. A mistake here would store a path as a fact, or a fact in the wrong project. */
export async function readArguments(
  spec: CommandSpec,
  words: string[],
  options: Call['options'],
  terminal: Terminal,
): Promise<Arguments> {
  const cwd = terminal.cwd();
  if (spec.words) {
    if (words.length > spec.words.length) throw usage(`Too many arguments for ${spec.name}. ${QUOTE_HINT}`);
    return { folder: cwd, operand: undefined };
  }
  if (spec.operand?.kind === 'ids') {
    if (words.length === 0) throw usage(`${spec.name} needs <id>. See "soul ${spec.name} --help".`);
    const [first = '', ...rest] = words;
    const isPath = rest.length > 0 && (!/^[0-9a-f]+$/i.test(first) || kindOf(cwd, first) === 'folder');
    return { folder: isPath ? folderAt(cwd, first) : cwd, operand: undefined, ids: isPath ? rest : words };
  }
  const standIn = spec.operand?.unless?.some((option) => options[option] !== undefined);
  const operand = standIn ? undefined : spec.operand;
  const given = operand && words.at(-1);
  const [path, ...extra] = operand ? words.slice(0, -1) : words;
  if (operand && given === undefined)
    throw usage(`${spec.name} needs <${operand.name}>. See "soul ${spec.name} --help".`);
  const folder = path === undefined ? cwd : folderAt(cwd, path);
  if (extra.length > 0)
    throw usage(`Too many arguments for ${spec.name}, from "${brief(extra[0]!)}" on. ${QUOTE_HINT}`);

  if (operand?.kind === 'text' && given && path === undefined) {
    refuseSoulFile(cwd, given);
    if (kindOf(cwd, given) === 'folder') {
      throw usage(
        `"${given}" is a folder, and no text follows it. To store that very word: soul ${spec.name} . "${given}"`,
      );
    }
  }
  return { folder, operand: operand?.kind === 'word' ? given : await textOf(given, terminal) };
}

/** The text as given or, for `-`, standard input. */
export async function textOf<Given>(given: Given, terminal: Terminal): Promise<Given | string> {
  if (given !== '-') return given;
  const { readText } = await import('../app/transfer/read-text');
  return readText(terminal.stdin, 'Standard input', MAX_STDIN_BYTES);
}

/** How this very command is started. A launcher names itself, since the files behind it move with each update. */
export function runningCommand({ env }: Terminal): CommandLine {
  return env.SOUL_LAUNCHER ? [resolve(env.SOUL_LAUNCHER)] : [process.execPath, fs.realpathSync(process.argv[1]!)];
}

function folderAt(cwd: string, path: string): string {
  refuseSoulFile(cwd, path);
  const kind = kindOf(cwd, path);
  if (kind === 'file') throw usage(`"${path}" is a file. The path must be a folder inside the project.`);
  if (!kind) throw usage(`There is no folder "${brief(path)}". ${QUOTE_HINT}`);
  return resolve(cwd, path);
}

function refuseSoulFile(cwd: string, path: string): void {
  if (!/\.soul$/i.test(path) || kindOf(cwd, path) !== 'file') return;
  throw usage(`"${path}" is a soul-protocol file, not a project. To bring its memories in: soul import "${path}"`);
}

function kindOf(cwd: string, path: string): 'folder' | 'file' | null {
  // An empty variable in a script must not pass for the current folder.
  if (path.trim() === '' || !fs.existsSync(resolve(cwd, path))) return null;
  return fs.statSync(resolve(cwd, path)).isDirectory() ? 'folder' : 'file';
}

function brief(word: string): string {
  return word.length > 200 ? `${word.slice(0, 200)}…` : word;
}

export function usage(message: string): SoulError {
  return new SoulError('invalid-input', message);
}
