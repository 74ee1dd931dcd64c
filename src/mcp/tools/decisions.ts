import { recordDecision, decideInput, outcomeInput, recordOutcome } from '../../app/observe/decisions';
import { entryOf } from '../../core/context/entries';
import { withRedacted, type Memory } from '../../core/memory';
import type { Tool } from '../tool';

export const soulDecide: Tool = {
  name: 'soul_decide',
  title: 'Record a decision',
  description: 'Record a choice between alternatives, such as a design or a library.',
  input: decideInput,
  hints: { context: 'Why', entities: 'Names to find it by', replaces: 'Ids of decisions that it reverses' },
  effect: 'alters',
  run: (soul, input) => withRedacted(recordDecision(soul, input)),
  text: (memory) => entryOf(memory as Memory),
};

export const soulOutcome: Tool = {
  name: 'soul_outcome',
  title: 'Record an outcome',
  description: 'Record how a decision turned out, and its lessons.',
  input: outcomeInput,
  effect: 'alters',
  run: (soul, input) => withRedacted(recordOutcome(soul, input)),
  text: (memory) => entryOf(memory as Memory),
};
