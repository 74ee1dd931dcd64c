// What the file of a shared memory says. It has no counts and no times, so that restating a memory changes no file.
import * as z from 'zod';
import { MAX_ANCHOR_CHARACTERS } from '../../core/anchors/anchor';
import { LIMITS, name, oneOf, optionalText, parseForStorage, text, wholeNumber } from '../../core/inputs';
import {
  DECISION_STATUSES,
  DEFAULT_DOMAIN,
  DEFAULT_IMPORTANCE,
  importance,
  memoryType,
  type StoredMemory,
} from '../../core/memory';
import { pathsInput } from '../../core/paths';

/** In the order of the front matter. */
export const SHARED_FIELDS = [
  'type',
  'importance',
  'domain',
  'emotion',
  'heading',
  'paths',
  'decision',
  'anchor',
  'content',
] as const;

export type SharedFields = Pick<StoredMemory, (typeof SHARED_FIELDS)[number]>;

export interface SharedFile extends SharedFields {
  /** A file that was written by hand may have none. */
  id?: string;
  /** The memories that it was flagged against, where a person kept both. */
  standsWith: string[];
}

const numeric = (schema: z.ZodNumber): z.ZodType<number> =>
  z.preprocess((given) => (typeof given === 'string' ? Number(given) : given), schema);
const listOf = (item: z.ZodString): z.ZodType<string[]> =>
  z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(item, 'must be a list')).default([]);
const verbatim = z.string('must be text').max(2 * MAX_ANCHOR_CHARACTERS, 'is too long');
const note = optionalText(LIMITS.memory).optional();

const written = z.object({
  id: z
    .string('must be text')
    .regex(/^[0-9a-f]{12}$/, 'must be 12 hex characters')
    .optional(),
  content: text(LIMITS.memory),
  type: memoryType.optional(),
  importance: numeric(importance).default(DEFAULT_IMPORTANCE),
  domain: name.default(DEFAULT_DOMAIN),
  emotion: name.optional(),
  heading: text(LIMITS.query).optional(),
  paths: pathsInput.default([]),
  standsWith: listOf(name),
  decision: z
    .object(
      {
        status: oneOf(DECISION_STATUSES).default('pending'),
        context: note,
        entities: listOf(name),
        outcome: note,
        lessons: listOf(text(LIMITS.memory)),
      },
      'must have fields such as status and outcome',
    )
    .optional(),
  anchor: z
    .object(
      {
        path: text(LIMITS.query).refine(
          (path) => !/^[/\\]|^[a-z]:|(?:^|[/\\])\.\.(?:[/\\]|$)/i.test(path),
          'must be a file of the project',
        ),
        startLine: numeric(wholeNumber(1)),
        endLine: numeric(wholeNumber(1)),
        text: verbatim,
        around: z.tuple([verbatim, verbatim]).optional(),
        commit: z
          .string()
          .regex(/^[0-9a-f]{40,64}$/, 'must be the id of a commit')
          .optional(),
      },
      'must have a path, a startLine, an endLine and a text',
    )
    .refine(({ startLine, endLine }) => startLine <= endLine, 'ends before it starts')
    .optional(),
});

/** Checks and redacts a file's values, and fills in the defaults. Any other key, such as a scope, means nothing. */
export function fieldsFrom(values: object): SharedFile {
  const { redacted, type, emotion, heading, decision, anchor, ...plain } = parseForStorage(written, values);
  const { around, commit, ...place } = anchor ?? {};
  return {
    ...plain,
    type: type ?? (decision ? 'episodic' : 'semantic'),
    emotion: emotion ?? null,
    heading: heading ?? null,
    decision: decision
      ? { ...decision, context: decision.context || null, outcome: decision.outcome || null, resolvedAt: null }
      : null,
    anchor: anchor
      ? { ...(place as typeof anchor), clues: { ...(around && { around }), ...(commit && { commit }) } }
      : null,
  };
}

/** A field as the front matter has it. Undefined for one that is left out, as it has its default. */
export function valueOf(file: SharedFile, field: keyof SharedFile): unknown {
  const { decision, anchor } = file;
  if (field === 'decision' && decision) {
    const { status, context, entities, outcome, lessons } = decision;
    const all = Object.entries({ status, context, entities, outcome, lessons });
    return Object.fromEntries(all.filter(([, value]) => value?.length));
  }
  if (field === 'anchor' && anchor) {
    const { path, startLine, endLine, text: lines, clues } = anchor;
    return {
      path,
      startLine: `${startLine}`,
      endLine: `${endLine}`,
      text: lines,
      ...(clues?.around && { around: clues.around }),
      ...(clues?.commit && { commit: clues.commit }),
    };
  }
  if (field === 'importance') return file.importance === DEFAULT_IMPORTANCE ? undefined : `${file.importance}`;
  const value = file[field];
  const isDefault = (field === 'domain' && value === DEFAULT_DOMAIN) || (Array.isArray(value) && value.length === 0);
  return isDefault ? undefined : (value ?? undefined);
}
