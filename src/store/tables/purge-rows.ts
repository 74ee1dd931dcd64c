import type { Database } from '../database';
import { removeFromIndex, SELECT_INDEXED, type Indexed } from '../index/postings';
import { schemaOf } from './schema';

/** The effects on a memory and on its flagged pairs and answers, whose keys hold its id. */
const ITS_EFFECTS = `(target = 'memories' AND key = ?1) OR (target IN ('conflicts', 'answers') AND instr(key, ?1))`;

/** Removes memories and all that quotes them. Only their ids stay, so that no repair or import brings them back. */
export function purgeRows(db: Database, ids: string[]): void {
  for (const id of ids) {
    const [active] = db.all<Indexed>(`${SELECT_INDEXED} AND id = ?`, id);
    if (active) removeFromIndex(db, active);

    const changes = JSON.stringify(db.all(`SELECT change FROM effects WHERE ${ITS_EFFECTS}`, id).map((e) => e.change));
    db.run(`DELETE FROM effects WHERE ${ITS_EFFECTS}`, id);
    // The reason of an undo is only the kind of change that it took back.
    db.run(
      "UPDATE changes SET reason = NULL WHERE kind != 'undone' AND id IN (SELECT value FROM json_each(?))",
      changes,
    );
    db.run(
      `DELETE FROM changes WHERE id IN (SELECT value FROM json_each(?))
       AND NOT EXISTS (SELECT 1 FROM effects WHERE change = changes.id)`,
      changes,
    );
    db.run('DELETE FROM conflicts WHERE older = ?1 OR newer = ?1', id);
    // Backups and logs of the first schema are purged too.
    if (schemaOf(db) > 1) db.run('DELETE FROM answers WHERE instr(key, ?)', id);
    // A topic key is a model's summary of the text. A passage is only a digest, and stays so that it is not read again.
    db.run('DELETE FROM topics WHERE document IN (SELECT document FROM passages WHERE memory = ?)', id);
    db.run('UPDATE passages SET memory = NULL WHERE memory = ?', id);
    db.run(
      `UPDATE memories SET merged = 0, supersededBy = coalesce((SELECT supersededBy FROM memories WHERE id = ?1), ?1)
       WHERE supersededBy = ?1`,
      id,
    );
    db.run('DELETE FROM memories WHERE id = ?', id);
    db.run('INSERT OR IGNORE INTO purged VALUES (?)', id);
  }
  db.holdsErasedText = true;
}

export function purgedIds(db: Database): string[] {
  return db.all<{ id: string }>('SELECT id FROM purged').map((row) => row.id);
}

export function wasPurged(db: Database, id: string): boolean {
  return db.value('SELECT 1 FROM purged WHERE id = ?', id) !== null;
}
