import type { Tool } from '../tool';
import { soulConfirm } from './confirm';
import { soulContext } from './context';
import { soulDecide, soulOutcome } from './decisions';
import { soulForget } from './forget';
import { soulObserve } from './observe';
import { soulRecall } from './recall';
import { soulRetain } from './retain';
import { semanticDelete, semanticObserve, semanticRetrieve, semanticUpdate } from './semantic';

/** Every tool, in the order in which clients list them. */
export const TOOLS: Tool[] = [
  soulContext,
  soulRecall,
  soulObserve,
  soulDecide,
  soulOutcome,
  soulRetain,
  soulForget,
  soulConfirm,
  semanticObserve,
  semanticRetrieve,
  semanticUpdate,
  semanticDelete,
];
