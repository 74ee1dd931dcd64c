import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { idPrefix, parseInput } from '../../core/inputs';
import type { Memory, Scope } from '../../core/memory';
import { movedIds } from '../../store/tables/changes';
import { memoryRow, openPairs, rowsWithPrefix } from '../../store/tables/memories';
import type { MemoryRow } from '../../store/tables/rows';
import { anchorLocator } from '../anchors/locator';
import type { Soul } from '../session';

/** A stored memory, and the store that it is in. */
export interface Located {
  scope: Scope;
  row: MemoryRow;
}

export const idInput = z.object({ id: idPrefix.describe('The id of the memory') });

export function getMemory(soul: Soul, input: unknown): Memory {
  return presentOne(soul, locate(soul, parseInput(idInput, input).id));
}

/** The one memory whose id starts like this, in any status. */
export function locate(soul: Soul, prefix: string): Located {
  const found = tryLocate(soul, prefix);
  if (!found) throw new SoulError('not-found', `No memory has the id ${prefix}.`);
  return found;
}

export function tryLocate(soul: Soul, prefix: string): Located | undefined {
  const matches = soul.scopes.flatMap((scope) =>
    soul.read(scope, (db) => rowsWithPrefix(db, prefix)).map((row) => ({ scope, row })),
  );
  const ids = [...new Set(matches.map(({ row }) => row.id))];
  if (ids.length > 1) {
    throw new SoulError('invalid-input', `Several ids start with ${prefix} (${ids.join(', ')}). Give more of it.`);
  }
  const [first, second] = matches;
  return first && second && second.row.revision > first.row.revision ? second : first;
}

/**
 * The ids to leave out when reading a scope. A change of scope that was cut short leaves a memory in both stores,
 * and then only the higher revision counts.
 */
export function shadowedIds(soul: Soul, scope: Scope): string[] {
  if (soul.scopes.length === 1) return [];
  const moved = new Set(soul.scopes.flatMap((each) => soul.read(each, movedIds)));
  if (moved.size === 0) return [];
  const here = soul.read(scope, (db) => [...moved].filter((id) => memoryRow(db, id)));
  return here.filter((id) => tryLocate(soul, id)?.scope !== scope);
}

/** Rows as every front end shows them, with their flags and the present state of their anchors. */
export function present(soul: Soul, memories: Located[]): Memory[] {
  const project = soul.project();
  const anchorOf = anchorLocator(project?.root ?? null, soul.options.unsaved);
  const rivals = rivalsOf(soul, memories);
  return memories.map(({ scope, row }) => ({
    id: row.id,
    type: row.type,
    content: row.content,
    importance: row.importance,
    domain: row.domain,
    emotion: row.emotion,
    scope,
    project: row.project,
    status: row.status as Memory['status'],
    supersededBy: row.status === 'superseded' ? row.supersededBy : null,
    conflictsWith: rivals.get(row.id) ?? [],
    seenCount: row.seenCount,
    origin: row.origin,
    // A general memory's path means nothing outside the project in which it was written.
    anchor: row.anchor && (scope === 'project' || row.project === project?.name) ? anchorOf(row.anchor) : null,
    decision: row.decision,
    revision: row.revision,
    createdAt: row.createdAt,
    updatedAt: row.updatedAt,
  }));
}

export function presentOne(soul: Soul, memory: Located): Memory {
  return present(soul, [memory])[0]!;
}

export function requireScope(soul: Soul, scope: Scope): Scope {
  if (soul.scopes.includes(scope)) return scope;
  throw new SoulError('invalid-input', 'scope "project" needs a project, and no folder is open.');
}

/** Refuses work on a memory that is no longer in force. */
export function requireActive(row: MemoryRow | undefined, id: string, verb: string): MemoryRow {
  if (!row) throw new SoulError('not-found', `No memory has the id ${id}.`);
  if (row.status === 'active') return row;
  const state = row.status === 'deleted' ? 'is deleted' : `was superseded by ${row.supersededBy}`;
  throw new SoulError('refused', `${row.id} ${state}, so it cannot be ${verb}. Restore it first.`);
}

function rivalsOf(soul: Soul, memories: Located[]): Map<string, string[]> {
  const rivals = new Map<string, string[]>();
  const add = (id: string, rival: string): unknown => rivals.set(id, [...(rivals.get(id) ?? []), rival]);
  for (const scope of soul.scopes) {
    const ids = memories.filter((memory) => memory.scope === scope).map(({ row }) => row.id);
    if (ids.length === 0) continue;
    for (const { older, newer } of soul.read(scope, (db) => openPairs(db, ids))) {
      add(older, newer);
      add(newer, older);
    }
  }
  return rivals;
}
