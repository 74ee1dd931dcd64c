// How a client's files name the `soul` command, and the reading of that back.
import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import { errorCode } from '../../store/files';
import { CLIENTS, type ClientId } from './clients';

export type CommandLine = [string, ...string[]];

/** How a client starts the server. */
export interface Launch {
  command: string;
  args: string[];
}

/** A program is `soul`, an absolute path, or a path that starts like this, for a shell to complete. */
export const IN_HOME = '$HOME/';

const BATCH_FILE = /\.cmd$/i;
const HOOK = /^(?:& )?(.*(?:soul|soul\.cmd|cli\.js)["']?) hook --client[ =]\w+/;

export function launchOf([program, ...args]: CommandLine, platform = process.platform): Launch {
  // Windows starts a batch file only through cmd, which strips the outer quotes of a line that opens with one.
  if (BATCH_FILE.test(program) || (platform === 'win32' && program === 'soul')) {
    return { command: 'cmd', args: ['/d', '/c', 'call', program, ...args] };
  }
  if (!program.startsWith(IN_HOME)) return { command: program, args };
  return { command: 'sh', args: ['-c', `exec ${forShell(program)} "$@"`, 'soul', ...args] };
}

/** The program of a launch, with what it is given before `mcp`. */
export function programOfLaunch({ command, args }: Launch): string[] {
  const before = args.slice(0, args.indexOf('mcp'));
  if (command === 'cmd') return before.filter((word) => !/^(\/[a-z]|call)$/i.test(word));
  const script = command === 'sh' ? /^exec (.+) "\$@"$/.exec(before[1] ?? '') : null;
  return script ? wordsOf(script[1]!) : [command, ...before];
}

export function hookCommand(program: string, client: ClientId, platform = process.platform): string {
  const { windowsShell, blocksOnFailure } = CLIENTS[client].hooks;
  const rest = `hook --client ${client}${blocksOnFailure ? '; exit 0' : ''}`;
  if (platform !== 'win32') return `${forShell(program)} ${rest}`;
  const file = program.replaceAll('\\', '/');
  if (windowsShell === 'bash') return `${forShell(file.replace(BATCH_FILE, ''))} ${rest}`;
  return `${isPlain(file) ? file : `& '${file.replaceAll("'", "''")}'`} ${rest}`;
}

/** Null for a hook that is not Soul's. */
export function programOfHook(command: unknown): string[] | null {
  const program = typeof command === 'string' ? HOOK.exec(command)?.[1] : undefined;
  return program ? wordsOf(program) : null;
}

export function forShell(word: string): string {
  if (isPlain(word)) return word;
  const start = word.startsWith(IN_HOME) ? IN_HOME : '';
  return `"${start}${word.slice(start.length).replace(/["$`\\]/g, '\\$&')}"`;
}

const isPlain = (word: string): boolean => /^[\w./:@+-]+$/.test(word);

/** The words of a shell's line, without their quotes. */
export function wordsOf(line: string): string[] {
  const words = line.matchAll(/"((?:\\.|[^"\\])*)"|'((?:''|[^'])*)'|[^\s"';|&<>()]+/g);
  return [...words].map(
    ([bare, double, single]) => double?.replace(/\\(["$`\\])/g, '$1') ?? single?.replaceAll("''", "'") ?? bare,
  );
}

/** The file that a shell would run for a name. A folder of the PATH that depends on the project does not count. */
export function findOnPath(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return (env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder) && !folder.split(path.sep).includes('node_modules'))
    .flatMap((folder) => endings.map((ending) => path.join(folder, name + ending)))
    .find(isRunnable);
}

function isRunnable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch (error) {
    if (errorCode(error)) return false;
    throw error;
  }
}
