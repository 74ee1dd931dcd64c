// The thread that runs the models, one task at a time. The helper's main thread stays free to answer and to watch it.
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../core/errors';
import { loadEmbedder } from '../models/embedder';
import { loadJudge, type Judge } from '../models/judge';
import type { Outcome, Task } from '../protocol';

const dist = workerData as string;
// A model that fails to load is not tried again: each task for it gets the same error at once.
const embedder = loadEmbedder(dist);
const embedderSettled = embedder.catch(() => undefined);
let judge: Promise<Judge> | undefined;

/** Only a failure to load is an outcome. One in a run may have broken the runtime, so it ends the helper. */
async function perform(task: Task): Promise<Outcome> {
  const failed = (error: unknown): Outcome => ({ error: `A model could not be loaded: ${messageOf(error)}` });
  if ('embed' in task) {
    return embedder.then(
      async (embed) => ({ result: Buffer.from((await embed(task.embed)).buffer).toString('base64') }),
      failed,
    );
  }
  judge ??= embedderSettled.then(() => loadJudge(dist));
  return judge.then(async (judge) => ({ result: await judge(task.judge) }), failed);
}

parentPort!.on('message', (task: Task) => void perform(task).then((outcome) => parentPort!.postMessage(outcome)));
