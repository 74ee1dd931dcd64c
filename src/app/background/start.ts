import { Worker } from 'node:worker_threads';
import { SoulError } from '../../core/errors';
import type { LongWork } from './long-work';
import type { Soul } from '../session';
import type { InputOf, JobName, ResultOf } from './jobs';
import type { Outcome, Report, Request } from './messages';

export type Job<Name extends JobName> = LongWork & { name: Name } & (InputOf<Name> extends undefined
    ? { input?: undefined }
    : { input: InputOf<Name> });

/**
 * Runs a job in the thread that `script` starts, so that this one keeps answering. A cancelled job throws the signal's
 * reason and has written nothing. One that was past stopping gives its result.
 */
export async function runInThread<Name extends JobName>(
  script: string,
  soul: Soul,
  job: Job<Name>,
): Promise<ResultOf<Name>> {
  job.signal?.throwIfAborted();
  const outcome = await outcomeOf(script, soul, job);
  if (outcome.kind === 'cancelled') throw job.signal?.reason;
  if (outcome.kind === 'failed') throw new SoulError(outcome.code, outcome.message);
  return outcome.result as ResultOf<Name>;
}

function outcomeOf<Name extends JobName>(script: string, soul: Soul, job: Job<Name>): Promise<Outcome> {
  const { name, input, signal, onProgress } = job;
  const { unsaved, warn, ...options } = soul.options;
  const cancelled = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const request: Request = { name, input, session: { ...options, env: { ...soul.env } }, cancelled };
  signal?.addEventListener('abort', () => Atomics.store(cancelled, 0, 1));
  return new Promise((resolve, reject) => {
    new Worker(script, { workerData: request })
      .on('message', (report: Report) => {
        if (report.kind === 'progress') onProgress?.(report.done, report.total);
        else if (report.kind === 'warning') warn?.(report.message);
        else resolve(report);
      })
      .on('error', reject)
      .on('exit', (status) => reject(new Error(`The thread for ${name} ended with status ${status}, and no result.`)));
  });
}
