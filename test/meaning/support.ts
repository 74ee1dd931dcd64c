// Homes and helper processes for tests. A helper outlives whoever started it, so a test stops its own.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Models } from '../../src/meaning/client';

export async function until(condition: () => unknown, what = condition.toString()) {
  const deadline = Date.now() + 60_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`It never happened: ${what}`);
    await sleep(10);
  }
}

export function isAlive(pid: number) {
  try {
    process.kill(pid, 0);
    // An orphan that has ended stays listed until it is reaped, which a container may never do.
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Stops a home's helper by its pid, if one runs, and waits until it has gone. */
export async function stopHelper(home: string) {
  const state = await new Models(home).state();
  if (!state.running) return;
  process.kill(state.pid);
  await until(() => !isAlive(state.pid));
}

/** Gives a home and its models to each test of a `describe`, or with `before` and `after` one to them all. */
export function useModels(setUp = beforeEach, tearDown = afterEach) {
  const current = {} as { root: string; home: string; models: Models };
  setUp(() => {
    current.root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'soul-test-')));
    current.home = path.join(current.root, 'home');
    fs.mkdirSync(current.home);
    current.models = new Models(current.home);
  });
  tearDown(async () => {
    current.models.close();
    await stopHelper(current.home);
    fs.rmSync(current.root, { recursive: true, force: true });
  });
  return current;
}

export function cosine(left: Float32Array, right: Float32Array) {
  return left.reduce((sum, value, at) => sum + value * right[at], 0);
}

/** Pairs with the probabilities that PyTorch gives for the judge's published weights. */
export const REFERENCE = fs
  .readFileSync(path.join(__dirname, 'judge.reference.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
