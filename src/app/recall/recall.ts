import * as z from 'zod';
import { LIMITS, name, parseInput, text, wholeNumber } from '../../core/inputs';
import { importance, memoryType, type Memory } from '../../core/memory';
import { present } from '../catalog/present';
import { search, type SearchOptions } from '../catalog/ranked-search';
import type { Soul } from '../session';

export const recallInput = z.object({
  query: text(LIMITS.query).describe('Some words, an identifier or a whole question. No character is syntax'),
  limit: wholeNumber(1).default(10).describe('At most this many memories'),
  type: memoryType.optional().describe('Only memories of this type'),
  domain: name.optional().describe('Only memories of this domain'),
  minImportance: importance.optional(),
});

export interface RecallResult {
  memories: (Memory & { score: number })[];
  /** How many more memories match. */
  omitted: number;
}

/** The active memories that best match a query, the project's and the general ones together. */
export function recall(soul: Soul, input: unknown, options: Pick<SearchOptions, 'isBeingTyped'> = {}): RecallResult {
  const { query, ...filter } = parseInput(recallInput, input);
  const { hits, omitted } = search(soul, query, { ...filter, ...options });
  const memories = present(soul, hits).map((memory, i) => ({
    ...memory,
    score: Number(hits[i]!.score.toPrecision(4)),
  }));
  return { memories, omitted };
}
