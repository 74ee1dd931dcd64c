import * as z from 'zod';
import { flag, memoryType, name, oneOf, parseInput, scope, wholeNumber } from '../../core/inputs';
import type { Memory, Scope } from '../../core/memory';
import { asLowered } from '../../store/index/query-matches';
import { countRows, listRows, SORTS, type Group, type Sort } from '../../store/tables/memories';
import type { MemoryRow } from '../../store/tables/rows';
import { present, shadowedIds } from '../catalog/catalog';
import type { Soul } from '../session';

export { SORTS, type Group, type Sort };

const filterInput = z.object({
  type: memoryType.optional(),
  domain: name.optional(),
  scope: scope.optional(),
  /** Superseded and deleted memories too. */
  all: flag.optional(),
});

const listInput = filterInput.extend({
  /** Only memories whose anchored text has changed or gone. */
  stale: flag.optional(),
  sort: oneOf(SORTS).default('newest'),
  limit: wholeNumber(1).optional(),
  offset: wholeNumber(0).default(0),
});

type Order = (one: MemoryRow, other: MemoryRow) => number;
const compare = (one: string, other: string): number => Number(one > other) - Number(one < other);
const newest: Order = (one, other) => compare(other.createdAt, one.createdAt);

/** Each store sorts its own rows. These interleave the two lists in the same order. */
const ORDERS: Record<Sort, Order> = {
  newest,
  oldest: (one, other) => newest(other, one),
  importance: (one, other) => other.importance - one.importance || newest(one, other),
  seen: (one, other) => other.seenCount - one.seenCount || newest(one, other),
  text: (one, other) => compare(asLowered(one.content), asLowered(other.content)),
};

/** The project's memories and the general ones, each once. */
export function listMemories(soul: Soul, input: unknown = {}): Memory[] {
  const { stale, sort, limit, offset, scope: only, ...filter } = parseInput(listInput, input);
  const end = limit === undefined ? undefined : offset + limit;
  const lists = scopesFor(soul, only).map((scope) => {
    const wanted = { ...filter, anchored: stale, except: shadowedIds(soul, scope) };
    return soul.read(scope, (db) => listRows(db, wanted, sort, stale ? undefined : end)).map((row) => ({ scope, row }));
  });
  const located = lists.flat();
  if (lists.every((list) => list.length > 0)) located.sort((one, other) => ORDERS[sort](one.row, other.row));
  if (!stale) return present(soul, located.slice(offset, end));
  return present(soul, located)
    .filter(({ anchor }) => anchor?.state === 'stale')
    .slice(offset, end);
}

/** How many memories each type has in each domain. */
export function countMemories(soul: Soul, input: unknown = {}): Group[] {
  const { scope: only, ...filter } = parseInput(filterInput, input);
  const groups = new Map<string, Group>();
  for (const scope of scopesFor(soul, only)) {
    const except = shadowedIds(soul, scope);
    for (const group of soul.read(scope, (db) => countRows(db, { ...filter, except }))) {
      const key = `${group.type} ${group.domain}`;
      groups.set(key, { ...group, count: group.count + (groups.get(key)?.count ?? 0) });
    }
  }
  return [...groups.values()];
}

export function scopesFor(soul: Soul, only: Scope | undefined): Scope[] {
  return soul.scopes.filter((scope) => !only || scope === only);
}
