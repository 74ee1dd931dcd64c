import { messageOf } from '../core/errors';
import { redact } from '../core/secrets';

/** A language model, wherever it runs. */
export interface Model {
  /** Answers one prompt, or rejects with a message that names the cause. */
  complete(prompt: string, signal: AbortSignal): Promise<string>;
}

export type Ask = (prompt: string) => Promise<string>;

/** A local server loads its model for the first question, and Ollama gives that up if the caller leaves. */
const DEFAULT_SECONDS = { first: 120, rest: 15 };

/**
 * The only way by which text reaches a model. All questions asked through one `Ask` share its time limit, so a long
 * text cannot hold up a hook for longer than a short one. With no limit given, the first has a longer one of its own.
 */
export function askWithin(model: Model, limit: number | undefined, cancel?: AbortSignal): Ask {
  let isLoading = limit === undefined;
  let seconds = limit ?? DEFAULT_SECONDS.first;
  let remainingMs = seconds * 1000;
  let failure: Error | undefined;
  return async (prompt) => {
    // A model that is down is not tried a second time.
    if (failure) throw failure;
    cancel?.throwIfAborted();
    const done = new AbortController();
    const started = Date.now();
    // A race, since a provider is free to ignore the signal.
    const givenUp = new Promise<never>((_, reject) => {
      const timer = setTimeout(
        () => reject(new Error(`it did not answer within ${seconds} s`)),
        Math.max(0, remainingMs),
      );
      done.signal.addEventListener('abort', () => clearTimeout(timer));
      cancel?.addEventListener('abort', () => reject(new Error('it was cancelled')), { signal: done.signal });
    });
    try {
      return withoutReasoning(await Promise.race([model.complete(redact(prompt).text, done.signal), givenUp]));
    } catch (error) {
      throw (failure = new Error(messageOf(error).replace(/\.$/, '')));
    } finally {
      done.abort();
      remainingMs -= Date.now() - started;
      if (isLoading) [isLoading, seconds, remainingMs] = [false, DEFAULT_SECONDS.rest, DEFAULT_SECONDS.rest * 1000];
    }
  };
}

/** Local reasoning models put their thoughts before the answer. */
function withoutReasoning(reply: string): string {
  return (reply.split('</think>').at(-1) ?? '').trim();
}

/** The JSON object in a reply, which models like to wrap in a code fence or a sentence. Undefined if there is none. */
export function jsonIn(reply: string): unknown {
  try {
    return JSON.parse(reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}
