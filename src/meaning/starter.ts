import type { ChildProcess } from 'node:child_process';
import * as fs from 'node:fs';
import type { Socket } from 'node:net';
import { parse, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { addressFile, dial, makeAddressFolder, readNote, withdraw } from './address';
import { helperScript, installationFault, installedAt } from './installation';

const POLL_MS = 10;
const START_POLLS = 1500;
/** How long a helper that was started but is not reached gets before another is started. */
const POLLS_BETWEEN_STARTS = 50;
/** After a failure, no process of this installation starts a helper for so long. */
const PAUSE_MS = 60_000;

export interface Connection {
  socket: Socket;
  address: string;
}

/** Reaches a home's helper, and starts it if need be. */
export class Starter {
  private readonly addressFile: string;
  /** The helper that this process started, until it has been reached or has ended. */
  private starting?: ChildProcess;

  constructor(
    private readonly home: string,
    private readonly dist: string,
  ) {
    this.addressFile = addressFile(home);
  }

  async reachRunning(): Promise<Connection | undefined> {
    const address = readNote(this.addressFile);
    const socket = address ? await dial(address) : undefined;
    if (!address || !socket) return undefined;
    this.starting = undefined;
    return { socket, address };
  }

  async reach(signal: AbortSignal): Promise<Connection> {
    let child: ChildProcess | undefined;
    let crashes = 0;
    for (let poll = 0; poll < START_POLLS; poll++) {
      signal.throwIfAborted();
      const connection = await this.reachRunning();
      if (connection) return connection;
      if (child && hasEnded(child) && child.exitCode !== 0) {
        if (++crashes > 1) throw this.giveUp(`The helper process ended as it started (${howItEnded(child)}).`);
        child = undefined;
      }
      // A helper that lost the race to start ends without a fault, and the winner may have gone since.
      if (!child || (hasEnded(child) && poll % POLLS_BETWEEN_STARTS === 0)) child = await this.start();
      await sleep(POLL_MS);
    }
    child?.kill('SIGKILL');
    throw this.giveUp('The helper process did not start in time.');
  }

  async start(): Promise<ChildProcess> {
    const { spawn } = await import('node:child_process');
    if (this.starting && !hasEnded(this.starting)) return this.starting;
    const fault = installationFault(this.dist) ?? this.recentFailure();
    if (fault) throw new Error(fault);
    makeAddressFolder();
    this.starting = spawn(process.execPath, [helperScript(this.dist), resolve(this.home)], {
      // The helper outlives its starter, so it must hold on to neither its folder nor its pipes.
      cwd: parse(process.execPath).root,
      stdio: 'ignore',
      detached: true,
      windowsHide: true,
      env: {
        ...process.env,
        // In the editor, `execPath` is Electron.
        ELECTRON_RUN_AS_NODE: '1',
        // These are meant for the starter, and could open a debugger's port.
        NODE_OPTIONS: undefined,
        // Otherwise glibc keeps what each thread has freed for that thread alone.
        MALLOC_ARENA_MAX: '1',
      },
    });
    // A failure to spawn also sets `exitCode`, which is where `reach` sees it.
    this.starting.on('error', () => undefined).unref();
    return this.starting;
  }

  /** Lets another helper take the place of one that hangs. If that one ever goes on, it sees this and exits. */
  abandon({ address }: Connection): void {
    withdraw(this.addressFile, address);
  }

  /** Notes a failure where one-shot commands see it too, and gives the error to throw. */
  giveUp(cause: string): Error {
    makeAddressFolder();
    fs.writeFileSync(this.failureFile(), cause, { mode: 0o600 });
    return new Error(cause);
  }

  recentFailure(): string | undefined {
    const failedAt = fs.statSync(this.failureFile(), { throwIfNoEntry: false })?.mtimeMs;
    if (failedAt === undefined) return undefined;
    return Math.abs(Date.now() - failedAt) < PAUSE_MS ? readNote(this.failureFile()) : undefined;
  }

  private failureFile(): string {
    return `${this.addressFile}.${installedAt(this.dist)}.failed`;
  }
}

function hasEnded(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

function howItEnded(child: ChildProcess): string {
  return child.signalCode ?? `status ${child.exitCode}`;
}
