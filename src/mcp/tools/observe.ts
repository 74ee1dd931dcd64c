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
    'Store one lasting fact, preference, procedure or event. There is no need to search first: a repeat is SKIPPED, ' +
    'a fuller wording is MERGED, and a fact that contradicts a stored one supersedes it or is flagged for the user. ' +
    'The result says which, and why. The user can undo it. In place of content, user_input and agent_output ' +
    "give one exchange: Soul finds the facts in the user's words, and keeps the exchange if it is significant.",
  input: factOrInteractionInput,
  effect: 'adds',
  run: async (soul, input) =>
    isInteraction(input)
      ? (await import('../../app/capture/interaction')).observeInteraction(soul, input)
      : withSettlingHint(await observe(soul, input, { cwd: soul.options.folder ?? undefined })),
};

/** Adds a line that tells the agent what it can do about the memories that Soul could not settle. */
export function withSettlingHint(result: ObserveResult): object {
  return result.related.some(({ note }) => !note) ? { ...result, hint: SETTLE } : result;
}
