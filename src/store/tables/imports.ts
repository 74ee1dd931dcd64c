import { stepsOf } from './changes';
import type { Database } from '../database';
import { getRow, select, type ConflictRow } from './rows';

/**
 * The memories whose last change was the undoing of an import, with the `updatedAt` that each had before that import:
 * null for one that it created. Such an undo takes a file back. It says nothing new about the memory.
 */
export function beforeUndoneImports(db: Database): Map<string, string | null> {
  const undone = "SELECT id FROM changes WHERE kind = 'imported' AND undoneBy IS NOT NULL AND NOT copied";
  const imports = new Set(db.all<{ id: string }>(undone).map(({ id }) => id));
  const touched = `SELECT DISTINCT key FROM effects WHERE target = 'memories' AND change IN (${undone})`;
  const times = new Map<string, string | null>();
  for (const { key } of db.all<{ key: string }>(touched)) {
    for (const { change, effect } of stepsOf(db, 'memories', key).reverse()) {
      if (!imports.has(change.id) && !imports.has(change.undoes ?? '')) break;
      if (!effect.before) times.set(key, null);
      else if (typeof effect.before.updatedAt === 'string') times.set(key, effect.before.updatedAt);
    }
  }
  return times;
}

export function allPairs(db: Database): ConflictRow[] {
  return select(db, 'conflicts', 'ORDER BY newer, older');
}

/** Every text that a memory has had. */
export function textsOf(db: Database, id: string): string[] {
  const earlier = stepsOf(db, 'memories', id).map(({ effect }) => effect.before?.content);
  return [getRow(db, 'memories', [id])?.content, ...earlier].filter((text) => typeof text === 'string');
}

/** The same for all the memories of a store. */
export function everyText(db: Database): string[] {
  const earlier =
    "SELECT before ->> 'content' FROM effects WHERE target = 'memories' AND before ->> 'content' NOT NULL";
  return db.all<{ content: string }>(`SELECT content FROM memories UNION ${earlier}`).map(({ content }) => content);
}

/** The `updatedAt` of each of these memories that the store has, or null for one that was purged from it. */
export function updateTimes(db: Database, ids: string[]): Map<string, string | null> {
  const rows = db.all<{ id: string; updatedAt: string | null }>(
    `SELECT memories.id, updatedAt FROM json_each(?1) CROSS JOIN memories ON memories.id = value WHERE status != 'moved'
     UNION ALL SELECT purged.id, NULL FROM json_each(?1) CROSS JOIN purged ON purged.id = value`,
    JSON.stringify(ids),
  );
  return new Map(rows.map(({ id, updatedAt }) => [id, updatedAt]));
}
