import type { Readable, Writable } from 'node:stream';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  RootsListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { SoulError } from '../core/errors';
import { call } from './calls';
import { instructions } from './instructions';
import { listingOf } from './listing';
import { Sessions, type SessionOptions } from './sessions';
import type { Access } from './tool';
import { TOOLS } from './tools';

const IDLE_MS = 5_000;
/** Well past the longest text that a tool takes, so that too long a text gets an answer. A longer line ends the server. */
const MAX_MESSAGE_MB = 16;

export interface ServeOptions extends SessionOptions, Access {
  input: Readable;
  output: Writable;
  /** Ends the server as the end of its input does. */
  signal: AbortSignal;
}

/** Serves the tools until the input closes. By then every call has been answered, and the stores are backed up. */
export async function serve({ input, output, signal, readOnly, allProjects, ...options }: ServeOptions): Promise<void> {
  const tools = TOOLS.filter(({ effect }) => !readOnly || effect === 'reads');
  // The SDK's McpServer would check arguments itself, and refuse a null where Soul takes it for absent.
  const server = new Server(
    { name: 'soul', title: 'Soul', version },
    { capabilities: { tools: {} }, instructions: instructions(readOnly) },
  );
  const sessions = new Sessions(server, options);
  const calls = new Set<Promise<unknown>>();
  const idle = setTimeout(() => sessions.rest(), IDLE_MS);

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(listingOf) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) {
      const names = tools.map(({ name }) => name).join(', ');
      const message = `This ${readOnly ? 'read-only ' : ''}server has no such tool. Its tools are: ${names}.`;
      throw new McpError(ErrorCode.InvalidParams, message);
    }
    const answer = call(tool, sessions.current(), params.arguments ?? {}, { readOnly, allProjects }).finally(() => {
      calls.delete(answer);
      idle.refresh();
    });
    calls.add(answer);
    return answer;
  });
  server.setNotificationHandler(RootsListChangedNotificationSchema, () => sessions.askAgain());
  // The error of a line that is not JSON quotes that line, and a client's log is no place for a memory.
  server.onerror = (error) => options.warn?.(`A message from the client could not be read (${error.name}).`);

  await server.connect(new StdioServerTransport(input, output, { maxBufferSize: MAX_MESSAGE_MB * 2 ** 20 }));
  const wasCutOff = await new Promise<boolean>((resolve) => {
    const end = (): void => resolve(false);
    server.onclose = () => resolve(true);
    input.once('end', end).once('close', end);
    signal.addEventListener('abort', end);
  });
  // The SDK takes a few promises to hand a request over, and a few more to send the answer.
  do await new Promise(setImmediate);
  while ((await Promise.all(calls)).length > 0);
  clearTimeout(idle);
  input.destroy();
  sessions.rest();
  if (wasCutOff) throw new SoulError('invalid-input', `A message was over the limit of ${MAX_MESSAGE_MB} MB.`);
}
