import { observe } from '../../app/observe/observe';
import { factOrInteractionInput, isInteraction } from '../../core/capture/inputs';
import type { ObserveResult } from '../../core/memory';
import type { Tool } from '../tool';

const SETTLE =
  'If a related memory says the same, call soul_observe again with same_as: its id. If this outdates it, with replaces: its id.';

export const soulObserve: Tool = {
  name: 'soul_observe',
  title: 'Observe a fact',
  description:
    'Store one lasting fact, preference or procedure, worded to stand alone. No need to search first: Soul skips or ' +
    'merges a repeat, and supersedes or flags what it contradicts.',
  input: factOrInteractionInput,
  hints: {
    importance: '1 to 10',
    domain: 'A group kept apart',
    scope: 'general: for every project',
    paths: 'Globs, if it holds only there',
    at: 'The code that it is about: FILE:LINE[-LINE]',
    replaces: 'Ids of memories that it outdates',
    same_as: 'Id of one that says the same',
    user_input: "In place of content: the user's words, to find facts in",
  },
  effect: 'alters',
  run: async (soul, input) =>
    isInteraction(input)
      ? (await import('../../app/capture/interaction')).observeInteraction(soul, input)
      : withSettlingHint(await observe(soul, input, { cwd: soul.options.folder ?? undefined })),
};

/** Adds a line that tells the agent what it can do about the memories that Soul could not settle. */
export function withSettlingHint(result: ObserveResult): object {
  return result.related.some(({ note }) => !note) ? { ...result, hint: SETTLE } : result;
}
