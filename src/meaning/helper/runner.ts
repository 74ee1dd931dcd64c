import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Outcome, Task } from '../protocol';

/** A task gets this long, loading included, and a second more for each 500 characters. */
const TASK_SECONDS = 45;

/** Left alone, V8 spends more memory on compiling the runtime than both models take. */
const V8_FLAGS = [
  // The models use a small part of the runtime. Versions after Node 20 compile only that part unasked.
  '--wasm-lazy-compilation',
  // Optimise the loops of a run, but not the large functions that load a model, and one function at a time.
  '--wasm-tiering-budget=50000000',
  '--wasm-num-compilation-tasks=1',
  // Lets the thread free a model's file at once, so that it does not add to the other model's peak.
  '--expose-gc',
];

/** Starts the models' thread. If that fails or hangs, the process ends, and the clients start another. */
export function startModels(dist: string): (task: Task) => Promise<Outcome> {
  for (const flag of V8_FLAGS) setFlagsFromString(flag);
  // By default the heap for new objects grows, over some thousand tasks, to many times this size.
  const resourceLimits = { maxYoungGenerationSizeMb: 4 };
  const thread = new Worker(join(dist, 'model-thread.js'), { workerData: dist, resourceLimits });
  thread.on('exit', () => process.exit(1));
  return (task) =>
    new Promise((resolve) => {
      // Counted in ticks, so that a computer's sleep does not count.
      let secondsLeft = TASK_SECONDS + ('embed' in task ? task.embed.length / 500 : 0);
      const timer = setInterval(() => --secondsLeft < 0 && process.exit(1), 1000);
      thread.once('message', (outcome: Outcome) => {
        clearInterval(timer);
        resolve(outcome);
      });
      thread.postMessage(task);
    });
}
