import * as z from 'zod';
import { STRATEGIES, UPDATE_MODES } from './capture/inputs';
import { flag, name, oneOf } from './inputs';

const section = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> =>
  z.strictObject(shape, { error: ({ code }) => (code === 'invalid_type' ? 'must be an object' : undefined) });

const SECONDS = { error: 'must be a number of seconds above 0, up to 3600' };
const FRACTION = { error: 'must be a number from 0 to 1' };

/** config.json: sections of keys. A key that is not known is an error, since it is most likely a typing mistake. */
export const configSchema = section({
  $schema: z.string().optional(),
  retain: section({
    documentIdStrategy: oneOf(STRATEGIES)
      .default('date')
      .describe('What retained texts converge on: one session, one day or one topic'),
    updateMode: oneOf(UPDATE_MODES)
      .optional()
      .describe('Whether a text replaces the earlier one, or adds to it. Unset, only a named document is replaced'),
  }).prefault({}),
  interaction: section({
    minSignificance: z
      .number(FRACTION)
      .min(0, FRACTION)
      .max(1, FRACTION)
      .default(0.35)
      .describe('The significance from which an exchange is kept as an episodic memory'),
  }).prefault({}),
  model: section({
    url: z
      .url({ protocol: /^https?$/, error: 'must be an http or https address' })
      .optional()
      .describe('The base address of an OpenAI-compatible endpoint. With none, no text leaves the machine'),
    name: name.optional().describe('The model to ask for at that address'),
    timeoutSeconds: z
      .number(SECONDS)
      .positive(SECONDS)
      .max(3600, SECONDS)
      .optional()
      .describe(
        'How long one retain or interaction may wait for a model, in all. Unset, the first answer has 120 and the rest 15',
      ),
  }).prefault({}),
  meaning: section({
    enabled: flag
      .default(true)
      .describe('Whether the local models compare and find memories by meaning, or words alone do'),
  }).prefault({}),
});

export type Config = z.output<typeof configSchema>;

/** Every key that can be set, as `section.key`. */
export function configKeys(): string[] {
  const { $schema, ...sections } = configSchema.shape;
  return Object.entries(sections).flatMap(([section, schema]) =>
    Object.keys(schema.unwrap().shape).map((key) => `${section}.${key}`),
  );
}
