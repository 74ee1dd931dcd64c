// Soul's part of a client's files: one server, and one command for each of a few events.
import type { JSONPath } from 'jsonc-parser';
import { CLIENTS, type ClientId } from '../clients';
import { hookCommand, launchOf, programOfHook, type Launch } from '../commands';
import { isTable, type ConfigFile } from './config-file';

export interface FoundHook {
  event: string;
  path: JSONPath;
  /** The path of all that is there for this hook alone. */
  whole: JSONPath;
  program: string[];
}

const serverPath = (client: ClientId): JSONPath => [CLIENTS[client].server.key, 'soul'];

/** Null where there is none, or where another program has the name. */
export function serverIn(file: ConfigFile, client: ClientId): Launch | null {
  const entry = file.get(serverPath(client));
  const { command, args } = isTable(entry) ? entry : {};
  if (typeof command !== 'string' || !Array.isArray(args) || !args.includes('mcp')) return null;
  return { command, args: args.map(String) };
}

/** What the user has added to the entry stays, such as `--read-only`. */
export function addServer(file: ConfigFile, client: ClientId, program: string): void {
  const path = serverPath(client);
  const old = serverIn(file, client);
  const launch = launchOf([program, ...(old?.args.slice(old.args.indexOf('mcp')) ?? ['mcp'])]);
  if (old) {
    file.set([...path, 'command'], launch.command);
    file.set([...path, 'args'], launch.args);
  } else if (file.get(path) === undefined) file.set(path, { ...CLIENTS[client].server.fields, ...launch });
  else throw file.refusal('has another program\'s server under the name "soul"');
}

export function removeServer(file: ConfigFile, client: ClientId): void {
  if (serverIn(file, client)) file.remove(serverPath(client));
}

export function hooksIn(file: ConfigFile): FoundHook[] {
  const events = file.get(['hooks']);
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  const found = (event: string, entry: unknown, path: JSONPath, whole = path): FoundHook[] => {
    const program = isTable(entry) && programOfHook(entry.command);
    return program ? [{ event, path, whole, program }] : [];
  };
  return Object.entries(isTable(events) ? events : {}).flatMap(([event, entries]) =>
    listOf(entries).flatMap((entry, i) => {
      const path = ['hooks', event, i];
      const group = listOf(isTable(entry) && entry.hooks);
      return [
        ...found(event, entry, path),
        ...group.flatMap((inner, k) => found(event, inner, [...path, 'hooks', k], group.length > 1 ? undefined : path)),
      ];
    }),
  );
}

/** A hook that is there keeps its matcher and its time-out. */
export function addHooks(file: ConfigFile, client: ClientId, program: string): void {
  const { events, fields, header = {}, isGrouped } = CLIENTS[client].hooks;
  const command = hookCommand(program, client);
  for (const [key, value] of Object.entries(header)) if (file.get([key]) === undefined) file.set([key], value);
  for (const { event, matcher } of Object.values(events)) {
    const old = hooksIn(file).filter((hook) => hook.event === event);
    for (const { path } of old) file.set([...path, 'command'], command);
    if (old.length > 0) continue;
    const entries = file.get(['hooks', event]);
    const entry = isGrouped ? { matcher, hooks: [{ ...fields, command }] } : { ...fields, command, matcher };
    file.set(['hooks', event, Array.isArray(entries) ? entries.length : 0], entry);
  }
}

export function removeHooks(file: ConfigFile, client: ClientId): void {
  if (hooksIn(file).length === 0) return;
  for (let hook; (hook = hooksIn(file).at(-1));) file.remove(hook.whole);
  const { header = {} } = CLIENTS[client].hooks;
  const rest = Object.keys(file.get([]) as object);
  if (rest.every((key) => key in header)) for (const key of rest) file.remove([key]);
}
