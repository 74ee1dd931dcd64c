import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { LIMITS, optionalText, parseInput, wholeNumber } from '../../core/inputs';
import type { Memory } from '../../core/memory';
import { countMemories, listMemories } from './list';
import { openProject } from '../upkeep/projects';
import type { Soul } from '../session';

export const listFactsInput = z.object({
  project: optionalText(LIMITS.query).optional().describe("A project's name or path. This project by default"),
  limit: wholeNumber(1).default(100).describe('At most this many memories'),
  offset: wholeNumber(0).default(0).describe('How many to pass over, to get the next page'),
});

export interface FactsPage {
  memories: Memory[];
  /** How many follow this page. */
  omitted: number;
}

/** A page of any project's semantic memories and the general ones, newest first. */
export function listFacts(soul: Soul, input: unknown): FactsPage {
  const { project, limit, offset } = parseInput(listFactsInput, input);
  const page = (from: Soul, scope?: 'general'): FactsPage => {
    const filter = { type: 'semantic', scope };
    const memories = listMemories(from, { ...filter, limit, offset });
    const total = countMemories(from, filter).reduce((sum, { count }) => sum + count, 0);
    return { memories, omitted: Math.max(0, total - offset - memories.length) };
  };
  if (!project || project === soul.project()?.name) return page(soul);

  const other = tryOpen(soul, project);
  try {
    return other ? page(other) : page(soul, 'general');
  } finally {
    other?.close();
  }
}

/** A project is registered at its first write. Until then it has no memories of its own, and the general ones hold. */
function tryOpen(soul: Soul, project: string): Soul | undefined {
  try {
    return openProject(soul, { project });
  } catch (error) {
    if (error instanceof SoulError && error.code === 'not-found') return undefined;
    throw error;
  }
}
