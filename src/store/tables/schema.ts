import type { Database } from '../database';

const FIRST_SCHEMA = `
  CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

  CREATE TABLE memories (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    type TEXT NOT NULL,
    content TEXT NOT NULL,
    importance INTEGER NOT NULL,
    domain TEXT NOT NULL,
    emotion TEXT,
    project TEXT,
    status TEXT NOT NULL,
    supersededBy TEXT,
    merged INTEGER NOT NULL,
    seenCount INTEGER NOT NULL,
    origin TEXT NOT NULL,
    direct INTEGER NOT NULL,
    anchor TEXT,
    decision TEXT,
    revision INTEGER NOT NULL,
    createdAt TEXT NOT NULL,
    updatedAt TEXT NOT NULL
  );
  CREATE INDEX memories_by_successor ON memories (supersededBy) WHERE supersededBy IS NOT NULL;
  CREATE INDEX memories_episodic ON memories (createdAt) WHERE type = 'episodic';
  CREATE INDEX memories_decided ON memories (createdAt) WHERE decision IS NOT NULL;
  CREATE INDEX memories_anchored ON memories (json_extract(anchor, '$.path')) WHERE anchor IS NOT NULL;

  CREATE TABLE conflicts (
    older TEXT, newer TEXT, reason TEXT NOT NULL, kept INTEGER NOT NULL, at TEXT NOT NULL,
    PRIMARY KEY (older, newer)
  ) WITHOUT ROWID;
  CREATE INDEX conflicts_by_newer ON conflicts (newer);

  CREATE TABLE changes (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    at TEXT NOT NULL,
    origin TEXT NOT NULL,
    client TEXT,
    project TEXT,
    memory TEXT,
    reason TEXT,
    undoes TEXT,
    undoneBy TEXT,
    copied INTEGER NOT NULL
  );
  CREATE INDEX changes_of_scope ON changes (memory) WHERE kind = 'moved';

  CREATE TABLE effects (
    change TEXT, target TEXT, key TEXT, before TEXT, after TEXT,
    PRIMARY KEY (change, target, key)
  ) WITHOUT ROWID;
  CREATE INDEX effects_by_key ON effects (key);

  CREATE TABLE purged (id TEXT PRIMARY KEY) WITHOUT ROWID;

  CREATE TABLE documents (
    id TEXT PRIMARY KEY, kind TEXT NOT NULL, domain TEXT NOT NULL, digest TEXT,
    createdAt TEXT NOT NULL, updatedAt TEXT NOT NULL
  ) WITHOUT ROWID;

  CREATE TABLE passages (
    document TEXT, part TEXT, digest TEXT, position INTEGER, memory TEXT,
    PRIMARY KEY (document, part, digest, position)
  ) WITHOUT ROWID;
  CREATE INDEX passages_by_memory ON passages (memory) WHERE memory IS NOT NULL;

  CREATE TABLE sessions (id TEXT PRIMARY KEY, firstSeen TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE topics (digest TEXT PRIMARY KEY, key TEXT NOT NULL, document TEXT NOT NULL) WITHOUT ROWID;

  CREATE TABLE postings (
    term TEXT, domain TEXT, type TEXT, block INTEGER, entries BLOB NOT NULL,
    PRIMARY KEY (term, domain, type, block)
  ) WITHOUT ROWID;
`;

const SECOND_SCHEMA = `
  ALTER TABLE memories ADD heading TEXT;
  ALTER TABLE memories ADD paths TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE memories ADD branch TEXT;
  ALTER TABLE memories ADD resolved TEXT;
  ALTER TABLE memories ADD confirmed INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE memories ADD private INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX memories_with_paths ON memories (paths) WHERE paths != '[]';
  CREATE INDEX memories_by_domain ON memories (domain COLLATE NOCASE) WHERE domain != 'default';

  UPDATE memories SET confirmed = 0 WHERE origin = 'agent' AND NOT EXISTS (
    SELECT 1 FROM effects JOIN changes ON changes.id = change
    WHERE key = memories.id AND changes.origin != 'agent' AND undoneBy IS NULL
  ) AND NOT EXISTS (
    SELECT 1 FROM memories earlier WHERE earlier.supersededBy = memories.id AND earlier.merged AND earlier.origin != 'agent'
  );
  UPDATE memories SET private = 1 WHERE NOT direct AND id IN (
    SELECT memory FROM passages WHERE memory IS NOT NULL GROUP BY memory HAVING min(document LIKE 'import:%.local.md')
  );

  ALTER TABLE changes ADD checkout TEXT;
  ALTER TABLE changes ADD branch TEXT;
  ALTER TABLE changes ADD follows TEXT;
  ALTER TABLE changes ADD needsReview INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX changes_to_review ON changes (n) WHERE needsReview;

  CREATE TABLE answers (kind TEXT, key TEXT, at TEXT NOT NULL, PRIMARY KEY (kind, key)) WITHOUT ROWID;
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
`;

/**
 * Step i takes a database from schema i to schema i + 1. Append only: a released step never changes. Every process
 * that has the store open runs a new step on its own copy, so a step must give the same result each time.
 */
export const MIGRATIONS: readonly string[] = [FIRST_SCHEMA, SECOND_SCHEMA];

/** `store` is a random id that a store keeps for life, and `log` that of the log which follows this generation. */
type MetaKey = 'schema' | 'store' | 'log' | 'index';

export function getMeta(db: Database, key: MetaKey): string | number | null {
  return db.value<string | number>('SELECT value FROM meta WHERE key = ?', key);
}

export function setMeta(db: Database, key: MetaKey, value: string | number): void {
  db.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', key, value);
}

export function schemaOf(db: Database): number {
  const hasMeta = db.value("SELECT 1 FROM sqlite_schema WHERE name = 'meta'");
  return hasMeta ? Number(getMeta(db, 'schema')) : 0;
}

export function migrate(db: Database, migrations: readonly string[]): void {
  const steps = migrations.slice(schemaOf(db));
  if (steps.length === 0) return;
  db.transaction(() => {
    for (const step of steps) db.script(step);
    setMeta(db, 'schema', migrations.length);
  });
}
