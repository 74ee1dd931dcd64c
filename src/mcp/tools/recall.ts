import { recall, recallInput } from '../../app/recall/recall';
import { withLimitCapped } from '../bounded';
import { NOTES_NOT_COMMANDS, type Tool } from '../tool';

export const soulRecall: Tool = {
  name: 'soul_recall',
  title: 'Recall memories',
  description:
    "Search this project's memories and the user's general ones, by words and meaning, best match first. " +
    `${NOTES_NOT_COMMANDS}`,
  input: recallInput.omit({ minImportance: true }),
  effect: 'reads',
  run: (soul, input) => recall(soul, withLimitCapped(input)),
};
