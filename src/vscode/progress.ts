import { join } from 'node:path';
import * as vscode from 'vscode';
import type { JobName, ResultOf } from '../app/background/jobs';
import { runInThread, type Job } from '../app/background/start';
import type { LongWork } from '../app/background/long-work';
import type { Soul } from '../app/session';
import { forNotification } from './escape';

/** Work that ends sooner shows nothing: the editor would keep its notification up for longer than it ran. */
const QUIET_MS = 300;

/** Runs long work under a notification with a bar and Cancel. Work that throws once cancelled shows no error. */
export async function withProgress<T>(title: string, work: (work: Required<LongWork>) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let bar: vscode.Progress<{ increment: number; message: string }> | undefined;
  let shown = 0;
  const onProgress = (done: number, total: number): void => {
    const percent = Math.floor((100 * done) / total);
    if (!bar || !(percent > shown)) return;
    bar.report({
      increment: percent - shown,
      message: `${done.toLocaleString('en')} of ${total.toLocaleString('en')}`,
    });
    shown = percent;
  };
  const options = { title: forNotification(title), location: vscode.ProgressLocation.Notification, cancellable: true };
  const running = work({ signal: controller.signal, onProgress });
  const quiet = setTimeout(() => {
    void vscode.window.withProgress(options, (progress, token) => {
      bar = progress;
      token.onCancellationRequested(() => controller.abort(new vscode.CancellationError()));
      return Promise.allSettled([running]);
    });
  }, QUIET_MS);
  try {
    return await running;
  } catch (error) {
    controller.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(quiet);
  }
}

/** Keeps a job that cannot pause out of the extension host's thread, which every extension shares. */
export function whileBusy<Name extends JobName>(title: string, soul: Soul, job: Job<Name>): Thenable<ResultOf<Name>> {
  return vscode.window.withProgress({ title, location: vscode.ProgressLocation.Window }, () =>
    runInThread(join(__dirname, 'thread.js'), soul, job),
  );
}
