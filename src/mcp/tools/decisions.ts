import { recordDecision, decideInput, outcomeInput, recordOutcome } from '../../app/observe/decisions';
import { withRedacted } from '../../core/memory';
import type { Tool } from '../tool';

export const soulDecide: Tool = {
  name: 'soul_decide',
  title: 'Record a decision',
  description:
    'Record a choice between real alternatives, such as a design, a library or a trade-off. It stays pending until ' +
    'soul_outcome is called with its id, and it comes up whenever soul_context is asked about its topic.',
  input: decideInput,
  effect: 'adds',
  run: (soul, input) => withRedacted(recordDecision(soul, input)),
};

export const soulOutcome: Tool = {
  name: 'soul_outcome',
  title: 'Record an outcome',
  description:
    'Record how a decision turned out, and what was learnt. soul_context lists the pending decisions with their ids, ' +
    'and soul_recall finds the others. A later call adds to the lessons.',
  input: outcomeInput,
  effect: 'adds',
  run: (soul, input) => withRedacted(recordOutcome(soul, input)),
};
