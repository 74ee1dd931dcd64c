import type { Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import { toJSONSchema } from 'zod';
import type { Tool } from './tool';

/** A tool as a client sees it. Every conversation pays for this, so a field is described only where its tool says so. */
export function listingOf({ name, title, description, input, hints = {}, effect }: Tool): Listing {
  // Draft 7 is what VS Code checks against, and some models refuse a schema that names its draft.
  const { properties = {}, required } = toJSONSchema(input, { target: 'draft-7', io: 'input' });
  const fields = Object.entries(properties).map(([field, schema]): [string, object] => {
    const { type, enum: values, items } = schema as Exclude<typeof schema, boolean>;
    return [field, { type, enum: values, items, description: hints[field] }];
  });
  const effects = effect === 'reads' ? { readOnlyHint: true } : { destructiveHint: effect === 'alters' };
  return {
    name,
    title,
    description,
    inputSchema: { type: 'object', properties: Object.fromEntries(fields), required },
    annotations: { ...effects, openWorldHint: false },
  };
}
