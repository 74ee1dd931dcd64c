import { resolve } from 'node:path';
import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { LIMITS, optionalText, parseInput, wholeNumber } from '../../core/inputs';
import type { Memory } from '../../core/memory';
import { countMemories, listMemories } from './list';
import { openProject } from '../upkeep/projects';
import type { Soul } from '../session';

export const listFactsInput = z.object({
  project: optionalText(LIMITS.query).optional().describe("A project's name or path. Leave it out for this project"),
  limit: wholeNumber(1).default(100).describe('At most this many memories'),
  offset: wholeNumber(0).default(0).describe('How many to pass over, to get the next page'),
});

export interface FactsPage {
  memories: Memory[];
  /** How many follow this page. */
  omitted: number;
}

/** A page of the project's semantic memories and the general ones, newest first. With `allProjects`, of any project's. */
export function listFacts(soul: Soul, input: unknown, { allProjects = false } = {}): FactsPage {
  const { project, limit, offset } = parseInput(listFactsInput, input);
  const page = (from: Soul, scope?: 'general'): FactsPage => {
    const filter = { type: 'semantic', scope };
    const memories = listMemories(from, { ...filter, limit, offset });
    const total = countMemories(from, filter).reduce((sum, { count }) => sum + count, 0);
    return { memories, omitted: Math.max(0, total - offset - memories.length) };
  };
  if (!project || project === soul.project()?.name) return page(soul);

  const other = tryOpen(soul, project, allProjects);
  try {
    const here = soul.project();
    const isThis = here && (other ? other.project()?.id === here.id : resolve(here.root, project) === here.root);
    if (isThis) return page(soul);
    if (!allProjects) {
      const remedy = 'To read others, the user must start it with --all-projects.';
      throw new SoulError('refused', `This server reads only its own project. ${remedy}`);
    }
    return other ? page(other) : page(soul, 'general');
  } finally {
    other?.close();
  }
}

/** A project is registered at its first write. Until then it has no memories of its own, and the general ones hold. */
function tryOpen(soul: Soul, project: string, mayListProjects: boolean): Soul | undefined {
  try {
    return openProject(soul, { project });
  } catch (error) {
    // The error for a name that several projects share lists their folders.
    if (error instanceof SoulError && (error.code === 'not-found' || !mayListProjects)) return undefined;
    throw error;
  }
}
