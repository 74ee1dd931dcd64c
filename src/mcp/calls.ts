import type { CallToolResult, Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import { toJSONSchema } from 'zod';
import type { Soul } from '../app/session';
import { messageOf, SoulError } from '../core/errors';
import { bounded } from './bounded';
import type { Access, Tool } from './tool';

/** A tool as a client sees it. */
export function listingOf({ name, title, description, input, effect }: Tool): Listing {
  // Draft 7 is what VS Code checks against, and some models refuse a schema that names its draft.
  const { $schema, ...inputSchema } = toJSONSchema(input, { target: 'draft-7', io: 'input' });
  return {
    name,
    title,
    description,
    inputSchema: inputSchema as Listing['inputSchema'],
    annotations: {
      title,
      readOnlyHint: effect === 'reads',
      destructiveHint: effect === 'alters',
      openWorldHint: false,
    },
  };
}

/** Never rejects: a failure is a result that the agent's model can read and act on. */
export async function call(
  tool: Tool,
  session: Promise<Soul>,
  given: Record<string, unknown>,
  access: Access,
): Promise<CallToolResult> {
  const fields = Object.keys(tool.input.shape);
  try {
    const input = Object.fromEntries(Object.entries(given).filter(([field]) => fields.includes(field)));
    const result = bounded(await tool.run(await session, input, access));
    return {
      content: [{ type: 'text', text: tool.text?.(result) ?? JSON.stringify(result) }],
      structuredContent: result,
    };
  } catch (error) {
    const isBadInput = error instanceof SoulError && error.code === 'invalid-input';
    return failure(`${messageOf(error)}${isBadInput ? ` ${tool.name} takes: ${fields.join(', ')}.` : ''}`);
  }
}

export function failure(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}
