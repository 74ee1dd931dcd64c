// The start of dist/thread.js, which runs one job on its own copy of the stores, as another process would.
import { parentPort, workerData } from 'node:worker_threads';
import { SoulError } from '../../core/errors';
import { SLICE_MS, type OnProgress } from './long-work';
import { openSoul } from '../session';
import { JOBS } from './jobs';
import type { Outcome, Report, Request } from './messages';

class Cancelled extends Error {}

const report = (message: Report): void => parentPort?.postMessage(message);

function progressOf({ cancelled }: Request): OnProgress {
  let reported = performance.now();
  return (done, total) => {
    if (Atomics.load(cancelled, 0) !== 0) throw new Cancelled();
    if (performance.now() - reported < SLICE_MS) return;
    reported = performance.now();
    report({ kind: 'progress', done, total });
  };
}

async function run(request: Request): Promise<Outcome> {
  const soul = await openSoul({ ...request.session, warn: (message) => report({ kind: 'warning', message }) });
  try {
    const result = JOBS[request.name](soul, request.input as never, progressOf(request));
    soul.finish();
    return { kind: 'done', result };
  } catch (error) {
    if (error instanceof Cancelled) return { kind: 'cancelled' };
    if (error instanceof SoulError) return { kind: 'failed', code: error.code, message: error.message };
    throw error;
  } finally {
    soul.close();
  }
}

void run(workerData as Request).then(report);
