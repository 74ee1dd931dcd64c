import { retainInput } from '../../core/capture/inputs';
import type { Tool } from '../tool';

export const soulRetain: Tool = {
  name: 'soul_retain',
  title: 'Retain a conversation or document',
  description:
    "Find the lasting facts in a longer text and store them; in a transcript, only the user's turns count. Sending " +
    'the same text again is safe. For one finished fact, use soul_observe.',
  input: retainInput,
  effect: 'alters',
  run: async (soul, input) => (await import('../../app/capture/retain')).retain(soul, input),
};
