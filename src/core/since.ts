import * as z from 'zod';
import { oneOf } from './inputs';
import { ORIGINS } from './memory';

const HOUR = 3_600_000;
const UNITS: Record<string, number> = { m: HOUR / 60, h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR };
const AGE = /^(\d{1,5})([mhdw])$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?))?$/;
const error = 'must be an age such as 30m, 12h, 7d or 2w, or a date such as 2026-03-01';

/** Filters by who wrote something, and when. */
export const whoAndWhen = z.object({
  origin: oneOf(ORIGINS).optional(),
  since: z
    .string({ error })
    .trim()
    .refine((since) => !Number.isNaN(startOf(since, 0)), error)
    .optional(),
});

/** The time that a checked `since` means, in the form in which times are stored. */
export function sinceTime(since: string | undefined, now: number): string | undefined {
  return since === undefined ? undefined : new Date(startOf(since, now)).toISOString();
}

/** A date without a zone is local. */
function startOf(since: string, now: number): number {
  const [, count, unit] = AGE.exec(since) ?? [];
  if (unit) return now - Number(count) * UNITS[unit]!;
  const [, day, time = '00:00'] = DATE.exec(since) ?? [];
  // JavaScript would take 30 February for a day in March.
  return z.iso.date().safeParse(day).success ? Date.parse(`${day}T${time}`) : NaN;
}
