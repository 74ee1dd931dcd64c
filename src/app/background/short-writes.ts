// Long work goes in writes of a few hundredths of a second. One long write would lose every race to a busy writer, or
// hold that writer up for as long as it ran.
import type { Scope } from '../../core/memory';
import { Transaction } from '../../store/log/transaction';
import { record, type ChangeDraft, type Recorder } from '../history/recorder';
import { keepVectors } from '../meaning/indexing';
import { gatherEvidence } from '../observe/evidence';
import type { NewFact } from '../observe/fact';
import { Soul } from '../session';
import { pacer, type LongWork } from './long-work';

/** The most items in one write. */
export const CHUNK_SIZE = 200;
/** A write ends early past this, so that slow items hold up neither the editor nor other writers. */
const CHUNK_MS = 50;

/**
 * A small part of long work. It may run twice, so it must have no effect but through its recorder. The work may stop
 * after any step, so each must leave the store sound.
 */
export interface Step<Result> {
  scope: Scope;
  /** The facts that it may store. The models are asked about them first, and their evidence is put on these objects. */
  facts?: NewFact[];
  run: (recorder: Recorder) => Result[];
}

export interface Writing<Item> extends LongWork {
  /** Works on a private copy, and writes nothing. */
  dryRun?: boolean;
  /** For what cannot be done inside a write, such as asking a model. It gets each item once, just ahead of its write. */
  before?: (scope: Scope, items: Item[]) => Promise<void>;
}

export interface Run<Result> {
  outcomes: Result[];
  wrote: boolean;
}

/** Runs the steps in order, as one change. */
export async function runSteps<Result>(
  soul: Soul,
  steps: Step<Result>[],
  draft: ChangeDraft & { id: string },
  { onProgress, signal, dryRun }: Omit<Writing<Step<Result>>, 'before'>,
): Promise<Run<Result>> {
  const before = (scope: Scope, next: Step<Result>[]): Promise<void> =>
    gatherEvidence(
      soul,
      scope,
      next.flatMap(({ facts = [] }) => facts),
      { signal },
    );
  const run: Run<Result> = { outcomes: [], wrote: false };
  const writes = shortWrites(soul, steps, { onProgress, signal, dryRun, before }, (tx, scope, due) =>
    record(soul, scope, tx, draft, (recorder) => ({
      outcomes: Array.from(due, (step) => step.run(recorder)).flat(),
      wrote: recorder.changeId !== null,
    })),
  );
  for await (const { outcomes, wrote } of writes) {
    run.outcomes.push(...outcomes);
    run.wrote ||= wrote;
  }
  return run;
}

/** Yields the result of each write. `write` must deal with all that is `due`, which ends when the write has run its time. */
export async function* shortWrites<Item extends { scope: Scope }, Result>(
  soul: Soul,
  items: Item[],
  work: Writing<Item>,
  write: (tx: Transaction, scope: Scope, due: Iterable<Item>) => Result,
): AsyncGenerator<Result> {
  const pause = pacer(work);
  const stores = work.dryRun ? copiesOf(soul) : soul;
  try {
    for (let done = 0, ready = 0; done < items.length;) {
      await pause(done, items.length);
      const { scope } = items[done]!;
      if (done === ready) {
        while (ready < done + CHUNK_SIZE && items[ready]?.scope === scope) ready++;
        await work.before?.(scope, items.slice(done, ready));
        work.signal?.throwIfAborted();
      }
      const chunk = stores.write(scope, (tx) => {
        const taken: Item[] = [];
        return { result: write(tx, scope, whileThereIsTime(items.slice(done, ready), taken)), taken };
      });
      done += chunk.taken.length;
      yield chunk.result;
    }
    if (!work.dryRun) await keepVectors(soul);
  } finally {
    if (stores !== soul) stores.close();
  }
}

function* whileThereIsTime<Item>(items: Item[], taken: Item[]): Iterable<Item> {
  const deadline = performance.now() + CHUNK_MS;
  for (const item of items) {
    taken.push(item);
    yield item;
    if (performance.now() > deadline) return;
  }
}

/** Unlike a transaction that is taken back, a private copy of a store can outlast a pause. */
function copiesOf(soul: Soul): Pick<Soul, 'write' | 'close'> {
  const copies = { project: new Soul(soul.format, soul.options), general: new Soul(soul.format, soul.options) };
  const databases: Partial<Record<Scope, Transaction['db']>> = {};
  return {
    write(scope, work) {
      const db = (databases[scope] ??= copies[scope].read(scope, (loaded) => loaded));
      return db.transaction(() => work(new Transaction(db)));
    },
    close: () => Object.values(copies).forEach((copy) => copy.close()),
  };
}
