import { stringify } from 'smol-toml';
import * as z from 'zod';
import { oneOf, parseInput } from '../../core/inputs';
import type { Soul } from '../session';

/** How a client starts the server. */
interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

interface Client {
  name: string;
  /** Where the snippet goes, from the project's root. */
  file: string;
  snippet: (launch: Launch) => string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);
const asMcpServers = (launch: Launch): string => json({ mcpServers: { soul: { type: 'stdio', ...launch } } });
const asToml = (launch: Launch): string => stringify({ mcp_servers: { soul: launch } }).trim();

export const CLIENTS = {
  claude: { name: 'Claude Code', file: '.mcp.json', snippet: asMcpServers },
  cursor: { name: 'Cursor', file: '.cursor/mcp.json', snippet: asMcpServers },
  codex: { name: 'Codex', file: '.codex/config.toml', snippet: asToml },
  vscode: {
    name: 'VS Code without this extension',
    file: '.vscode/mcp.json',
    snippet: (launch) => json({ servers: { soul: { type: 'stdio', ...launch } } }),
  },
} satisfies Record<string, Client>;

const clientInput = z.object({ client: oneOf(Object.keys(CLIENTS) as (keyof typeof CLIENTS)[]).default('claude') });

export interface ClientConfig extends Omit<Client, 'snippet'> {
  snippet: string;
}

/** What to paste into a client, so that it runs this command line on the same home as this session. */
export function clientConfig(soul: Soul, input: unknown, commandLine: [string, ...string[]]): ClientConfig {
  const { name, file, snippet } = CLIENTS[parseInput(clientInput, input).client];
  // Windows starts a batch file only through its shell.
  const [command, ...args] = /\.cmd$/i.test(commandLine[0]) ? ['cmd', '/c', ...commandLine] : commandLine;
  // Clients pass few variables on, and a server with another home would keep another set of memories.
  const isMoved = soul.env.SOUL_HOME || soul.env.XDG_DATA_HOME;
  return { name, file, snippet: snippet({ command, args, ...(isMoved && { env: { SOUL_HOME: soul.places.home } }) }) };
}
