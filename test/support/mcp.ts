// The SDK's own client, on the built command over stdio.
import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { CLI, Sandbox } from './soul';

interface Options {
  /** After `soul mcp`. */
  args?: string[];
  /** In place of the built command, its arguments and the sandbox's variables. */
  launch?: { command: string; args: string[]; env?: Record<string, string> };
  cwd?: string;
  /** What the client calls itself. */
  name?: string;
  /** Folders. The list is read anew each time the server asks. */
  roots?: string[];
  /** Sends them as paths, as Cursor does, and not as addresses. */
  bareRoots?: boolean;
}

export async function connect(
  box: Sandbox,
  { args = [], launch, cwd = box.folder, roots, bareRoots, name = 'test-agent' }: Options = {},
) {
  const capabilities = roots ? { roots: { listChanged: true } } : {};
  const client = new Client({ name, version: '1' }, { capabilities });
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((root) => ({ uri: bareRoots ? root : pathToFileURL(root).href })),
    }));
  }
  const built = { command: process.execPath, args: [CLI, 'mcp', ...args], env: box.env as Record<string, string> };
  await client.connect(new StdioClientTransport({ ...(launch ?? built), cwd }));

  const reply = async (name: string, input?: object) => {
    const { content, structuredContent, isError } = await client.callTool({ name, arguments: input as never });
    // eslint-disable-next-line @typescript-eslint/no-explicit-any
    return { text: (content as { text: string }[])[0]!.text, result: structuredContent as any, isError };
  };
  return {
    client,
    reply,
    /** The result of a call that must succeed. */
    async call(name: string, input?: object) {
      const { text, result, isError } = await reply(name, input);
      assert.ok(!isError, text);
      return result;
    },
    /** The message of a call that must fail. */
    async refusal(name: string, input?: object) {
      const { text, isError } = await reply(name, input);
      assert.ok(isError, text);
      return text;
    },
  };
}

/** Gives each test a sandbox, and a way to start servers that end with it. */
export function useServers() {
  const clients: Client[] = [];
  const current = {
    box: undefined as unknown as Sandbox,
    async start(options?: Options) {
      const server = await connect(current.box, options);
      clients.push(server.client);
      return server;
    },
  };
  beforeEach(() => void (current.box = new Sandbox()));
  afterEach(async () => {
    await Promise.all(clients.splice(0).map((client) => client.close()));
    current.box.remove();
  });
  return current;
}
