import { stringify } from 'smol-toml';
import * as z from 'zod';
import { parseInput } from '../../core/inputs';
import { isHomeMoved } from '../../store/projects/home';
import type { Soul } from '../session';
import { clientId, CLIENTS } from './clients';
import { launchOf, type CommandLine } from './commands';

const clientInput = z.object({ client: clientId.default('claude') });

export interface ClientConfig {
  name: string;
  /** Where the snippet goes, from the project's root. */
  file: string;
  snippet: string;
}

/** What to paste into a client, so that it runs this command line on the same home as this session. */
export function clientConfig(soul: Soul, input: unknown, commandLine: CommandLine): ClientConfig {
  const { name, server } = CLIENTS[parseInput(clientInput, input).client];
  // Clients pass few variables on, and a server with another home would keep another set of memories.
  const env = isHomeMoved(soul.env) && { env: { SOUL_HOME: soul.places.home } };
  const config = { [server.key]: { soul: { ...server.fields, ...launchOf(commandLine), ...env } } };
  const snippet = server.file.endsWith('.toml') ? stringify(config).trim() : JSON.stringify(config, null, 2);
  return { name, file: server.file, snippet };
}
