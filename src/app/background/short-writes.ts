import type { Scope } from '../../core/memory';
import type { ImportAction } from '../../core/transfer';
import { Transaction } from '../../store/log/transaction';
import { change, record, type ChangeDraft, type Recorder } from '../history/recorder';
import { pacer, type LongWork } from './long-work';
import { CHUNK_SIZE } from '../observe/batch';
import { Soul } from '../session';

/** What became of one row of a file. */
export interface Outcome {
  action: ImportAction;
  /** Null for what no single row did, such as retiring a memory whose row has gone. */
  line: number | null;
  content: string;
  flagged?: boolean;
}

/** A small part of an import. It may run twice, so it must have no effect but through its recorder. */
export interface Step {
  scope: Scope;
  run: (recorder: Recorder) => Outcome[];
}

/** A chunk ends early past this, so that slow rows hold up neither the editor nor other writers. */
const CHUNK_MS = 50;

type Write = <Result>(scope: Scope, work: (recorder: Recorder) => Result) => Result;

export interface Run {
  outcomes: Outcome[];
  wrote: boolean;
}

/** Runs the steps in order, in short writes that make up one change. */
export function runSteps(soul: Soul, steps: Step[], draft: ChangeDraft, work: LongWork): Promise<Run> {
  return inChunks(steps, work, (scope, chunk) => change(soul, scope, draft, chunk));
}

/** Runs them on private copies of the stores. Unlike a transaction that is taken back, a copy can outlast a pause. */
export async function rehearseSteps(soul: Soul, steps: Step[], draft: ChangeDraft, work: LongWork): Promise<Run> {
  const copies = { project: new Soul(soul.format, soul.options), general: new Soul(soul.format, soul.options) };
  try {
    const scopes = [...new Set(steps.map(({ scope }) => scope))];
    const databases = new Map(scopes.map((scope) => [scope, copies[scope].read(scope, (db) => db)]));
    return await inChunks(steps, work, (scope, chunk) => {
      const db = databases.get(scope)!;
      return db.transaction(() => record(soul, scope, new Transaction(db), draft, chunk));
    });
  } finally {
    for (const copy of Object.values(copies)) copy.close();
  }
}

async function inChunks(steps: Step[], work: LongWork, write: Write): Promise<Run> {
  const pause = pacer(work);
  const done: Outcome[][] = [];
  let wrote = false;
  while (done.length < steps.length) {
    await pause(done.length, steps.length);
    const next = steps.slice(done.length, done.length + CHUNK_SIZE);
    const { scope } = next[0]!;
    const chunk = write(scope, (recorder) => {
      const deadline = performance.now() + CHUNK_MS;
      const outcomes: Outcome[][] = [];
      for (const step of next) {
        if (step.scope !== scope || (outcomes.length > 0 && performance.now() > deadline)) break;
        outcomes.push(step.run(recorder));
      }
      return { outcomes, changeId: recorder.changeId };
    });
    done.push(...chunk.outcomes);
    wrote ||= chunk.changeId !== null;
  }
  return { outcomes: done.flat(), wrote };
}
