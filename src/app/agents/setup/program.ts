import * as fs from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { unlessMissing } from '../../../store/files';
import { isHomeMoved } from '../../../store/projects/home';
import type { Soul } from '../../session';
import { findOnPath, IN_HOME, type CommandLine } from '../commands';
import { launcherIn, writeLauncher } from '../launcher';

/** The word by which a project's files name the command. */
export interface Program {
  word: string;
  /** It would not work for another user. */
  isMachinePath: boolean;
  /** The script that the word stands for. Null where it is the installed command. */
  launcher: string | null;
}

export function agentsLauncher(soul: Soul): string {
  return launcherIn(path.join(soul.places.home, 'bin'));
}

export function userHome(soul: Soul): string {
  return soul.env.HOME || homedir();
}

/**
 * Plain `soul` where that is this installation for every terminal. Otherwise a script in Soul's home, which alone
 * knows where Node, the editor and a moved home are on this machine.
 */
export function programFor(soul: Soul, running: CommandLine): Program {
  const onPath = findOnPath('soul', soul.env);
  const isInstalled = onPath && running.length > 1 && leadsTo(onPath, running.at(-1)!);
  if (isInstalled && !isHomeMoved(soul.env)) return { word: 'soul', isMachinePath: false, launcher: null };
  const launcher = agentsLauncher(soul);
  const relative = path.relative(userHome(soul), launcher);
  const isMachinePath = process.platform === 'win32' || relative.startsWith(`..${path.sep}`);
  return { word: isMachinePath ? launcher : IN_HOME + relative, isMachinePath, launcher };
}

export async function installLauncher(soul: Soul, running: CommandLine): Promise<void> {
  const launcher = agentsLauncher(soul);
  // Set-up may have been run through this very script, which must not come to call itself.
  if (realPathOf(running[0]) === (realPathOf(launcher) ?? launcher)) return;
  await writeLauncher(path.dirname(launcher), { program: running, home: soul.places.home });
}

/** npm links the command, or on Windows writes a batch file beside the folder of its packages. */
function leadsTo(command: string, script: string): boolean {
  const real = realPathOf(script);
  if (process.platform !== 'win32') return realPathOf(command) === real;
  return real?.startsWith(path.join(path.dirname(command), 'node_modules', path.sep)) ?? false;
}

const realPathOf = (file: string): string | null => unlessMissing(() => fs.realpathSync.native(file));
