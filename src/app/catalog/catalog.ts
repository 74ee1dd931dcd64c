import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { idPrefix } from '../../core/inputs';
import type { Scope } from '../../core/memory';
import { Database } from '../../store/database';
import { movedIds } from '../../store/tables/changes';
import { memoryRow, rowsWithPrefix } from '../../store/tables/memories';
import { wasPurged } from '../../store/tables/purge-rows';
import type { MemoryRow } from '../../store/tables/rows';
import type { Soul } from '../session';

/** A stored memory, and the store that it is in. */
export interface Located {
  scope: Scope;
  row: MemoryRow;
  /** It is read from a followed file, and its row's anchor says where. */
  isFollowed?: boolean;
}

export const idInput = z.object({ id: idPrefix.describe('The id of the memory') });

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

/** One database of memories, and the ids in it that another has the say over. */
export interface Source {
  scope: Scope;
  /** Null for a project that has never been written. */
  storeId: string | null;
  except: string[];
  read: <Result>(query: (db: Database) => Result) => Result;
}

/** Where the memories are, those that take precedence first. Every read of memories starts here. */
export function sourcesOf(soul: Soul, only?: Scope): Source[] {
  return soul.scopes
    .filter((scope) => !only || scope === only)
    .map((scope) => ({
      scope,
      storeId: soul.ownerOf(scope)?.id ?? null,
      except: shadowedIds(soul, scope),
      read: (query) => soul.read(scope, query),
    }));
}

/** The memories that a query gives in each source, each once. A query with a limit must itself leave out `except`. */
export function memoriesBy<Row extends MemoryRow>(
  soul: Soul,
  query: (db: Database, except: string[]) => Row[],
  only?: Scope,
): (Located & { row: Row })[] {
  return sourcesOf(soul, only).flatMap(({ scope, except, read }) => {
    const hidden = new Set(except);
    return read((db) => query(db, except)).flatMap((row) => (hidden.has(row.id) ? [] : { scope, row }));
  });
}

/** A change of scope that was cut short leaves a memory in both stores, and then only the higher revision counts. */
function shadowedIds(soul: Soul, scope: Scope): string[] {
  if (soul.scopes.length === 1) return [];
  const moved = new Set(soul.scopes.flatMap((each) => soul.read(each, movedIds)));
  if (moved.size === 0) return [];
  const here = soul.read(scope, (db) => [...moved].filter((id) => memoryRow(db, id)));
  const isPurged = (id: string): boolean => soul.scopes.some((each) => soul.read(each, (db) => wasPurged(db, id)));
  return here.filter((id) => tryLocate(soul, id)?.scope !== scope || isPurged(id));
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
