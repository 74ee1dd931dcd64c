import { idInput } from '../../app/catalog/catalog';
import { edit } from '../../app/edit/edit';
import { forgetIfKnown } from '../../app/edit/forget';
import { observe } from '../../app/observe/observe';
import { listFacts, listFactsInput } from '../../app/recall/list-facts';
import { parseInput } from '../../core/inputs';
import { observeInput } from '../../core/memory';
import { withLimitCapped } from '../bounded';
import { NOTES_NOT_COMMANDS, type Tool } from '../tool';
import { withSettlingHint } from './observe';

// The interface of better-memory's `memory.semantic_*` tools, so that prompts written for those keep working.

const updateInput = idInput.extend({ content: observeInput.shape.content });

export const semanticObserve: Tool = {
  name: 'memory_semantic_observe',
  title: 'Store a fact or preference',
  description: 'Store a fact or preference that the user stated. It is soul_observe with fewer options.',
  input: observeInput.pick({ content: true, scope: true }),
  effect: 'adds',
  run: async (soul, input) => withSettlingHint(await observe(soul, input)),
};

export const semanticRetrieve: Tool = {
  name: 'memory_semantic_retrieve',
  title: 'List facts and preferences',
  description: `List a project's facts and preferences with the general ones, newest first. ${NOTES_NOT_COMMANDS}`,
  input: listFactsInput,
  effect: 'reads',
  run: (soul, input, access) => listFacts(soul, withLimitCapped(input), access),
};

export const semanticUpdate: Tool = {
  name: 'memory_semantic_update',
  title: 'Edit a memory',
  description: "Replace a memory's text. It keeps its id, and its earlier text stays in its history.",
  input: updateInput,
  effect: 'alters',
  run(soul, input) {
    edit(soul, parseInput(updateInput, input));
    return { ok: true };
  },
};

export const semanticDelete: Tool = {
  name: 'memory_semantic_delete',
  title: 'Delete a memory',
  description: 'Delete a memory by its id. The user can restore it. An id that names no memory is not an error.',
  input: idInput,
  effect: 'alters',
  run(soul, input) {
    forgetIfKnown(soul, input);
    return { ok: true };
  },
};
