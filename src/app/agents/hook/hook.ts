import * as z from 'zod';
import { parseInput } from '../../../core/inputs';
import type { Memory } from '../../../core/memory';
import { pathInProject, tryProjectFile } from '../../../repository/project-files';
import { memoriesAbout, outdatedBy, withFlaggedRivals } from '../../recall/about';
import { Soul } from '../../session';
import { clientId, CLIENTS, type ClientId } from '../clients';
import { Conversation } from './conversation';
import { eventOf, folderOf, readHookInput, type HookEvent } from './event';
import { contextNote, HEADINGS, memoryNotes, roomOf, type Listener } from './notes';

const hookOptions = z.object({ client: clientId });

/** Marks in a conversation: a compaction has been announced, and the context has been given again since. */
const [COMPACTED, RETOLD] = ['compacted', 'retold'];

/** Answers one event of a client in that client's form, or gives null. It changes no memory. */
export async function answerHook(started: Soul, options: unknown, json: string): Promise<object | null> {
  const named = parseInput(hookOptions, options).client;
  const input = readHookInput(json);
  if (!input) return null;
  const folder = folderOf(input, started.env, started.options.folder!);
  // Cursor runs Claude Code's hooks as well as its own.
  const client = input.cursor_version ? 'cursor' : named;
  if (client !== named && tryProjectFile(folder, CLIENTS.cursor.hooks.file)?.includes('hook --client')) return null;
  const event = eventOf(input, client, folder);
  if (!event) return null;

  const soul = new Soul(started.format, { ...started.options, folder, onlyReads: true, walksHistory: false });
  const conversation = new Conversation(soul.places.home, event.conversation);
  if (event.hasForgotten) conversation.forget();
  const text = (await notesOn(soul, event, { client, conversation })).filter(Boolean).join('\n\n');
  return text ? CLIENTS[client].hooks.reply(text, event.name) : null;
}

async function notesOn(soul: Soul, event: HookEvent, listener: Listener): Promise<string[]> {
  const { client, conversation } = listener;
  const room = roomOf(client);
  if (event.moment === 'compaction') {
    // No client takes an answer here, so the context goes with the next one.
    conversation.claim([COMPACTED]);
    return [];
  }
  if (event.moment === 'start') {
    (await import('../../meaning/meaning')).meaningOf(soul)?.models.wake();
    conversation.dropOld();
    return [await contextNote(soul, listener, room.start)];
  }

  const isDue = conversation.has(COMPACTED) && conversation.claim([RETOLD]).size > 0;
  const notes =
    event.moment === 'prompt'
      ? await (await import('./prompt')).promptNotes(soul, event.prompt, listener)
      : [memoryNotes(aboutFiles(soul, event.files, client), HEADINGS.file, conversation, room.notes)];
  const left = room.start - Buffer.byteLength(notes.join('\n\n')) - 2;
  return isDue ? [await contextNote(soul, listener, left), ...notes] : notes;
}

/** The stale ones first: the agent can mend them only while it knows what it has changed. */
function aboutFiles(soul: Soul, files: string[], client: ClientId): Memory[] {
  const root = soul.project()?.root;
  const paths = root === undefined ? [] : files.flatMap((file) => pathInProject(root, file) ?? []);
  if (paths.length === 0) return [];
  const about = [...outdatedBy(soul, paths), ...memoriesAbout(soul, paths, { loadedBy: client })];
  const memories = withFlaggedRivals(soul, [...new Map(about.map((memory) => [memory.id, memory])).values()]);
  return memories.sort((one, other) => Number(other.stale !== null) - Number(one.stale !== null));
}
