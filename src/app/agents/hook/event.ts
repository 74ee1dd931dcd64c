// What a client sends its hook. The clients' fields differ and change, so anything unknown or malformed counts as absent.
import { statSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import * as z from 'zod';
import { CLIENTS, type ClientId, type Moment } from '../clients';
import { wordsOf } from '../commands';

export interface HookEvent {
  moment: Moment;
  /** As the client spells it. */
  name: string;
  /** Null when the client names none. A sub-agent has its own. */
  conversation: string | null;
  /** The model no longer has what it was told before. */
  hasForgotten: boolean;
  folder: string;
  prompt: string;
  /** Absolute paths of the files that a tool has read or edited. */
  files: string[];
}

const MAX_FILES = 50;
const PATCHED = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$/gm;

const word = z.string().min(1).optional().catch(undefined);
const fileFields = { file_path: word, filePath: word, absolute_path: word, notebook_path: word, path: word };

const toolInput = z.object({
  ...fileFields,
  replacements: z.array(z.object(fileFields)).catch([]),
  command: z.union([z.string(), z.array(z.string())]).catch(''),
  input: word,
  workdir: word,
});

const hookInput = z.object({
  hook_event_name: word,
  hookEventName: word,
  session_id: word,
  sessionId: word,
  conversation_id: word,
  transcript_path: word,
  agent_id: word,
  source: word,
  trigger: word,
  cwd: word,
  workspace_roots: z.array(z.string()).catch([]),
  cursor_version: word,
  prompt: word,
  tool_input: toolInput.optional().catch(undefined),
});

export type HookInput = z.output<typeof hookInput>;

export function readHookInput(json: string): HookInput | null {
  try {
    return hookInput.safeParse(JSON.parse(json), { jitless: true }).data ?? null;
  } catch {
    return null;
  }
}

/** Null for an event at which Soul has nothing to do, or cannot be heard. */
export function eventOf(input: HookInput, client: ClientId, folder: string): HookEvent | null {
  const given = (input.hook_event_name ?? input.hookEventName)?.toLowerCase();
  const found = Object.entries(CLIENTS[client].hooks.events).find(([, { event }]) => event.toLowerCase() === given);
  if (!found) return null;
  const [moment, { event: name, matcher }] = [found[0] as Moment, found[1]];
  if (moment === 'compaction' && matcher && input.trigger !== matcher) return null;
  const session = input.conversation_id ?? input.session_id ?? input.sessionId ?? input.transcript_path;
  return {
    moment,
    name,
    conversation: session ? [client, session, input.agent_id].join(' ') : null,
    hasForgotten: moment === 'compaction' || (moment === 'start' && ['compact', 'clear'].includes(input.source ?? '')),
    folder,
    prompt: input.prompt ?? '',
    files: input.tool_input ? filesOf(input.tool_input, folder) : [],
  };
}

/** The folder that the agent works in. Cursor starts a user's hooks in a folder of its own. */
export function folderOf(input: HookInput, env: NodeJS.ProcessEnv, current: string): string {
  // On Windows, Cursor writes a root as /c:/….
  const roots = input.workspace_roots.map((root) => root.replace(/^\/(?=[a-z]:)/i, ''));
  const named = [input.cwd, ...roots, env.CLAUDE_PROJECT_DIR];
  return named.find((folder) => folder && isAbsolute(folder) && kindOf(folder) === 'folder') ?? current;
}

function filesOf(input: z.output<typeof toolInput>, folder: string): string[] {
  const inFolder = (file: string): string => resolve(folder, input.workdir ?? '', file);
  const named = [input, ...input.replacements].flatMap(
    (each) => each.file_path ?? each.filePath ?? each.absolute_path ?? each.notebook_path ?? each.path ?? [],
  );
  const command = [input.command, input.input ?? []].flat().join('\n');
  const patched = [...command.matchAll(PATCHED)].map(([, file]) => file!);
  // Of a shell's command, the words that are files. A file that a tool names may have just been deleted.
  const words = patched.length > 0 ? [] : wordsOf(command.slice(0, 4000)).map(inFolder);
  const files = [
    ...[...named, ...patched].map(inFolder).filter((file) => [null, 'file'].includes(kindOf(file))),
    ...words.filter((file) => kindOf(file) === 'file'),
  ];
  return [...new Set(files)].slice(0, MAX_FILES);
}

function kindOf(path: string): 'file' | 'folder' | 'unusable' | null {
  // On Windows, merely looking at a network path would contact its host.
  if (path.startsWith('\\\\') && !process.cwd().startsWith(path.split('\\', 3).join('\\'))) return 'unusable';
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return !stats ? null : stats.isDirectory() ? 'folder' : 'file';
  } catch {
    return 'unusable';
  }
}
