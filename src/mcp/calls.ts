import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { CLIENTS } from '../app/agents/clients';
import { messageOf, SoulError } from '../core/errors';
import { bounded, MAX_REPLY, sizeOf, USUAL_REPLY } from './bounded';
import type { Session } from './sessions';
import type { Access, Tool } from './tool';

/** Never rejects: a failure is a result that the agent's model can read and act on. */
export async function call(
  tool: Tool,
  session: Promise<Session>,
  given: Record<string, unknown>,
  access: Access,
): Promise<CallToolResult> {
  const fields = Object.keys(tool.input.shape);
  try {
    const input = Object.fromEntries(Object.entries(given).filter(([field]) => fields.includes(field)));
    const { soul, notice } = await session;
    // With no project, a project's fact would be stored for every project.
    if (notice && tool.effect !== 'reads' && input.scope !== 'general' && !input.id) {
      return failure(`Nothing was stored. ${notice}`);
    }

    const isTextOnly = Object.values(CLIENTS).some(({ server }) => server.hidesTextAs?.test(soul.actor.client ?? ''));
    const asksSize = (input.limit ?? input.budget ?? null) !== null;
    const room = !asksSize && (isTextOnly || tool.isForModels) ? USUAL_REPLY : MAX_REPLY;
    const textOf = (result: object): string => tool.text?.(result) ?? JSON.stringify(result);
    const fits = (result: object): boolean => sizeOf(textOf(result)) <= room && (isTextOnly || sizeOf(result) <= room);

    const result = bounded(await tool.run(soul, input, { ...access, fits }), fits);
    return {
      content: [textOf(result), ...(notice ? [notice] : [])].map((text) => ({ type: 'text', text })),
      ...(!isTextOnly && { structuredContent: result }),
    };
  } catch (error) {
    const isBadInput = error instanceof SoulError && error.code === 'invalid-input';
    return failure(`${messageOf(error)}${isBadInput ? ` ${tool.name} takes: ${fields.join(', ')}.` : ''}`);
  }
}

function failure(text: string): CallToolResult {
  return { content: [{ type: 'text', text }], isError: true };
}
