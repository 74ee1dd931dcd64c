import * as z from 'zod';
import { SoulError } from './errors';
import { redact } from './secrets';

/** In characters. */
export const LIMITS = { memory: 16_000, name: 200, query: 4_000 } as const;

// eslint-disable-next-line no-control-regex
const TERMINAL_COLOURS = /\x1b\[[\d;]*m/g;
// eslint-disable-next-line no-control-regex
const CONTROL_CHARACTERS = /[\0-\x08\x0e-\x1f\x7f-\x9f\ufeff]/g;
const BLANK = /^[\s\p{Default_Ignorable_Code_Point}]*$/u;

/** Text as it is stored: trimmed, with LF line ends, and without control characters or lone surrogates. */
export function cleanText(text: string): string {
  return text
    .replace(/\r\n?|[\v\f\x85]/g, '\n')
    .replace(TERMINAL_COLOURS, '')
    .replace(CONTROL_CHARACTERS, '')
    .toWellFormed()
    .trim();
}

function isWithin(text: string, limit: number): boolean {
  return text.length <= limit || (text.length <= 2 * limit && [...text].length <= limit);
}

/** Text that may be empty. */
export function optionalText(limit: number): z.ZodString {
  // Formatting a number loads locale data, which would slow every command's start if it were done here.
  const tooLong = { error: () => `is too long: the limit is ${limit.toLocaleString('en')} characters`, abort: true };
  return (
    z
      .string({ error: ({ input }) => (input === undefined ? 'is required' : 'must be text') })
      // Far too much is refused before any work is spent on cleaning it.
      .refine((text) => text.trim().length <= 4 * limit, tooLong)
      .overwrite((text) => (text.trim().length <= 4 * limit ? cleanText(text) : text))
      .refine((text) => isWithin(text, limit), tooLong)
  );
}

export function text(limit: number): z.ZodString {
  return optionalText(limit).refine((value) => !BLANK.test(value), {
    error: 'is blank: it needs some text',
    abort: true,
  });
}

export function oneOf<const Values extends readonly string[]>(values: Values): z.ZodEnum<{ [V in Values[number]]: V }> {
  return z.enum(values, { error: `must be one of: ${values.join(', ')}` });
}

export function wholeNumber(min: number, max?: number): z.ZodNumber {
  const error = `must be a whole number ${max === undefined ? `of ${min} or more` : `from ${min} to ${max}`}`;
  const number = z.number({ error }).int({ error, abort: true }).min(min, { error });
  return max === undefined ? number : number.max(max, { error });
}

export const flag = z.boolean({ error: 'must be true or false' });
export const name = text(LIMITS.name);

const isLongEnough = (id: string): boolean => id.length >= 4;
const TOO_SHORT = 'is too short: give at least the first 4 characters of an id';

/** An id as a person types it. Whether it names anything is for the use case to say. */
export const idPrefix = name.toLowerCase().refine(isLongEnough, TOO_SHORT);

const MAX_IDS = 1000;

/** A list of ids. One text may hold several, as a person or a model writes them. */
export const idList = z.preprocess(
  (given) => [given].flat().flatMap((each) => (typeof each === 'string' ? (each.match(/[^\s,]+/g) ?? []) : each)),
  z
    .array(name.toLowerCase())
    .max(MAX_IDS, { error: `has too many ids: the limit is ${MAX_IDS}` })
    .refine((ids) => ids.every(isLongEnough), TOO_SHORT),
);

/** Checks what a caller sent. A field that is null counts as absent. */
export function parseInput<Schema extends z.ZodObject>(schema: Schema, input: unknown): z.output<Schema> {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    const fields = Object.keys(schema.shape).join(', ');
    throw new SoulError('invalid-input', `The input must be an object. Its fields are: ${fields}.`);
  }
  const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null && value !== undefined));
  // Compiling a schema would cost a one-shot command more than it saves.
  const parsed = schema.safeParse(given, { jitless: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}.`.trimStart());
  throw new SoulError('invalid-input', [...new Set(problems)].slice(0, 5).join(' '));
}

/** `parseInput` for whatever may reach the disk or a model: every text in it has its secrets redacted, and counted. */
export function parseForStorage<Schema extends z.ZodObject>(
  schema: Schema,
  input: unknown,
): z.output<Schema> & { redacted: number } {
  let redacted = 0;
  const walk = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(walk);
    if (typeof value === 'object' && value !== null) {
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, walk(inner)]));
    }
    if (typeof value !== 'string') return value;
    const result = redact(value);
    redacted += result.count;
    return result.text;
  };
  const values = walk(parseInput(schema, input)) as z.output<Schema>;
  // The mark can be longer than the secret. A text stored past its limit could not be edited or imported again.
  return { ...(redacted > 0 ? parseInput(schema, values) : values), redacted };
}
