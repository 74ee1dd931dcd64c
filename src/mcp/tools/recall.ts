import { recall, recallInput } from '../../app/recall/recall';
import { withLimitCapped } from '../bounded';
import { listText, type MemoryList, type Tool } from '../tool';

export const soulRecall: Tool<MemoryList> = {
  name: 'soul_recall',
  title: 'Recall memories',
  description: 'Search the memories by words and meaning.',
  input: recallInput.omit({ minImportance: true }),
  effect: 'reads',
  isForModels: true,
  run: (soul, input) => recall(soul, withLimitCapped(input)),
  text: listText,
};
