// A project, a home and sessions on them, all real and all in a temporary folder.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeObservation, type ObserveOptions } from '../../src/app/observe/observe';
import { prepare } from '../../src/app/observe/prepare';
import { listMemories } from '../../src/app/recall/list';
import { openSoul, type Soul, type SoulOptions } from '../../src/app/session';

export const CLI = path.join(__dirname, '..', '..', 'dist', 'cli.js');

type RunOptions = { cwd?: string; input?: string | Buffer; env?: NodeJS.ProcessEnv };

export class Sandbox {
  readonly root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'soul-test-')));
  readonly home = path.join(this.root, 'home');
  readonly folder = this.mkdir('project');
  readonly env: NodeJS.ProcessEnv = {
    PATH: process.env.PATH,
    SYSTEMROOT: process.env.SYSTEMROOT,
    SOUL_HOME: this.home,
    // A helper for each sandbox would make every test slow. Those in test/meaning/ turn it on.
    SOUL_MEANING: 'off',
  };

  private readonly souls: Soul[] = [];

  mkdir(...names: string[]) {
    fs.mkdirSync(path.join(this.root, ...names), { recursive: true });
    return path.join(this.root, ...names);
  }

  /** Writes a file in the project. */
  write(name: string, content: string | Uint8Array) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  }

  /** A session in this process. Each has its own copy of the stores, as another process would. */
  async open(options: Partial<SoulOptions> = {}) {
    const soul = await openSoul({ folder: this.folder, origin: 'cli', env: this.env, ...options });
    this.souls.push(soul);
    return soul;
  }

  /** Runs the built command. */
  run(args: string[], { cwd = this.folder, input = '', env }: RunOptions = {}) {
    const options = { cwd, input, env: { ...this.env, ...env }, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
    return spawnSync(process.execPath, [CLI, ...args], options);
  }

  /** The same without waiting, so that several can run at once. */
  start(args: string[], { cwd = this.folder, input = '', env }: RunOptions = {}) {
    const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...this.env, ...env } });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const)
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    child.stdin.end(input);
    return new Promise<typeof output & { status: number | null }>((resolve) =>
      child.on('close', (status) => resolve({ ...output, status })),
    );
  }

  /** Runs a command that must succeed, and gives its JSON. */
  json(args: string[], options?: RunOptions) {
    const { status, stdout, stderr } = this.run([...args, '--json'], options);
    if (status !== 0) throw new Error(`soul ${args.join(' ')} ended with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /** Every file under a folder, with its bytes. */
  files(folder = this.root) {
    const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name));
    return new Map(names.filter((file) => fs.statSync(file).isFile()).map((file) => [file, fs.readFileSync(file)]));
  }

  remove() {
    for (const soul of this.souls) soul.close();
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Gives each test of a `describe` a new sandbox, and a session on it. */
export function useSandbox() {
  const current = {} as { box: Sandbox; soul: Soul };
  beforeEach(async () => {
    current.box = new Sandbox();
    current.soul = await current.box.open();
  });
  afterEach(() => current.box.remove());
  return current;
}

/** The texts of the active memories, sorted. */
export function active(soul: Soul, filter = {}) {
  return listMemories(soul, filter)
    .map(({ content }) => content)
    .sort();
}

/** An observe with meaning off, which has nothing to wait for. */
export function observe(soul: Soul, input: unknown, options: ObserveOptions = {}) {
  return writeObservation(soul, prepare(soul, input, options), options);
}
