import { setImmediate, setTimeout } from 'node:timers/promises';

export type OnProgress = (done: number, total: number) => void;

/** How a caller follows, and stops, work that may take long. */
export interface LongWork {
  onProgress?: OnProgress;
  signal?: AbortSignal;
}

/** Long enough for the pauses to cost nothing, and short enough that an editor or a server keeps answering. */
const SLICE_MS = 40;
/** One turn of the event loop is too little for an editor: in a browser, each of its messages takes several. */
const PAUSE_MS = 5;

/**
 * Gives a function to await between steps. Now and then it reports progress and lets the event loop run.
 * It throws the signal's reason once the work is cancelled.
 */
export function pacer({ onProgress, signal }: LongWork): (done: number, total: number) => Promise<void> {
  let sliceStart = performance.now();
  return async (done, total) => {
    if (performance.now() - sliceStart >= SLICE_MS) {
      onProgress?.(done, total);
      // Work that nobody can cancel has nobody waiting for an answer.
      await (signal ? setTimeout(PAUSE_MS) : setImmediate());
      sliceStart = performance.now();
    }
    signal?.throwIfAborted();
  };
}
