import type { Socket } from 'node:net';
import { HEARTBEAT_MS, lineReader, type Reply, type Request } from './protocol';

/** Counted in ticks, so that time in which this process was busy or asleep is not held against the helper. */
const SILENT_TICKS = 10;

export interface Exchange {
  replies: Reply[];
  /** The helper kept the connection open, but stopped answering. */
  hung: boolean;
}

/** Sends a request, and gathers replies until the helper hangs up or falls silent, or until `signal` aborts. */
export function exchange(socket: Socket, request: Request, signal?: AbortSignal): Promise<Exchange> {
  return new Promise((resolve) => {
    const replies: Reply[] = [];
    let silence = 0;
    const timer = setInterval(() => ++silence >= SILENT_TICKS && finish(), HEARTBEAT_MS);

    function finish(): void {
      clearInterval(timer);
      signal?.removeEventListener('abort', finish);
      socket.destroy();
      resolve({ replies, hung: silence >= SILENT_TICKS });
    }

    if (signal?.aborted || socket.destroyed) return finish();
    signal?.addEventListener('abort', finish);
    socket.setEncoding('utf8').on('end', finish).on('close', finish);
    socket.on('data', () => (silence = 0));
    socket.on(
      'data',
      lineReader((line) => replies.push(JSON.parse(line) as Reply)),
    );
    socket.write(`${JSON.stringify(request)}\n`);
  });
}
