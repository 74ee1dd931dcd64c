// The use cases that cannot pause, as each is one transaction or one pass over a store's files. Inputs and results are
// plain data, so that they can cross to a thread.
import { check, type CheckOptions, type CheckReport } from '../check/check';
import { doctor } from '../upkeep/doctor';
import { purge, type PurgeResult } from '../edit/purge';
import { repair } from '../upkeep/repair';
import type { Soul } from '../session';
import { exportToFile, type ExportResult } from '../transfer/export';

export const JOBS = {
  check: (soul: Soul, options: CheckOptions): CheckReport => check(soul, options),
  doctor,
  repair,
  purge: (soul: Soul, ids: string[]): PurgeResult[] => ids.map((id) => purge(soul, { id })),
  export: (
    soul: Soul,
    { file, ...input }: { file: string; format?: string; all?: boolean; force?: boolean },
  ): ExportResult => exportToFile(soul, file, input),
} satisfies Record<string, (soul: Soul, input: never) => unknown>;

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type ResultOf<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
