import type { Database } from '../database';
import { select, type DocumentRow, type MemoryRow, type PassageRow } from './rows';

/** The passages of one part or, with none named, of the whole document. */
export function passagesOf(db: Database, document: string, part?: string): PassageRow[] {
  return part === undefined
    ? select(db, 'passages', 'WHERE document = ?', document)
    : select(db, 'passages', 'WHERE document = ? AND part = ?', document, part);
}

/** The passages of the parts of this name in every document. */
export function passagesOfPart(db: Database, part: string): PassageRow[] {
  return select(db, 'passages', 'WHERE document IN (SELECT id FROM documents) AND part = ?', part);
}

export function documentWithPart(db: Database, part: string): string | null {
  const holdsIt = 'EXISTS (SELECT 1 FROM passages WHERE document = documents.id AND part = ?)';
  return db.value<string>(`SELECT id FROM documents WHERE ${holdsIt} LIMIT 1`, part);
}

export function passagesWithDigests(db: Database, digests: string[]): PassageRow[] {
  return select(db, 'passages', 'WHERE digest IN (SELECT value FROM json_each(?))', JSON.stringify(digests));
}

export function hasPassage(db: Database, memory: string): boolean {
  return db.value('SELECT 1 FROM passages WHERE memory = ? LIMIT 1', memory) !== null;
}

/** The memories that this one superseded itself, whatever has become of them since. */
export function supersededBy(db: Database, id: string): MemoryRow[] {
  return select(db, 'memories', 'WHERE supersededBy = ? ORDER BY n DESC', id);
}

export interface DocumentSummary extends Omit<DocumentRow, 'digest'> {
  /** The key by which a model named it, if one did. */
  topic: string | null;
  /** The sessions, or calls, that hold a sentence in it. */
  parts: number;
  /** The active memories that it supports. */
  facts: number;
}

/** Newest first. */
export function documentSummaries(db: Database): DocumentSummary[] {
  return db.all<DocumentSummary>(
    `SELECT d.id, d.kind, d.domain, (SELECT key FROM topics WHERE document = d.id) AS topic,
       count(DISTINCT p.part) AS parts, count(DISTINCT m.id) AS facts, d.createdAt, d.updatedAt
     FROM documents d
     LEFT JOIN passages p ON p.document = d.id
     LEFT JOIN memories m ON m.id = p.memory AND m.status = 'active'
     GROUP BY d.id ORDER BY d.updatedAt DESC, d.id`,
  );
}

/** The keys of the topics that still have a document, the last used first. */
export function topicKeys(db: Database, limit: number): string[] {
  return db
    .all<{ key: string }>(
      `SELECT t.key FROM topics t JOIN documents d ON d.id = t.document
       GROUP BY t.key ORDER BY max(d.updatedAt) DESC LIMIT ?`,
      limit,
    )
    .map(({ key }) => key);
}

export function recentEpisodes(db: Database, domain: string, limit: number): MemoryRow[] {
  const clause = "WHERE type = 'episodic' AND status = 'active' AND domain = ? ORDER BY createdAt DESC LIMIT ?";
  return select(db, 'memories', clause, domain, limit);
}
