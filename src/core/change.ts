import type { Origin } from './memory';

export type ChangeKind =
  | 'created'
  | 'skipped'
  | 'merged'
  | 'edited'
  | 'moved'
  | 'shared'
  | 'unshared'
  | 'deleted'
  | 'restored'
  | 'resolved'
  | 'tidied'
  | 'imported'
  | 'retained'
  | 'undone'
  | 'purged';

/** Who is writing. `client` is the name that an agent's MCP client gave. */
export interface Actor {
  origin: Origin;
  client: string | null;
}

/** Whoever writes through the MCP server is an agent. The editor and the command are a person's. */
export function isPerson({ origin }: Actor): boolean {
  return origin !== 'agent';
}

/** One recorded change, as every front end shows it. */
export interface Change extends Actor {
  id: string;
  kind: ChangeKind;
  at: string;
  /** The git branch on which it was made. */
  branch: string | null;
  /** The memory that the change is mainly about, and its text as the change left it. Null for bulk changes and purged memories. */
  memoryId: string | null;
  content: string | null;
  reason: string | null;
  undoes: string | null;
  undoneBy: string | null;
}

/** A change in one memory's history, with the fields of that memory that it altered. */
export interface HistoryEntry extends Omit<Change, 'memoryId' | 'content'> {
  /** The memory's text once this change was made. */
  content: string;
  /** Null for the change that created the memory. */
  before: Record<string, unknown> | null;
  after: Record<string, unknown> | null;
}

/** Whether an undo can be asked for. It is still refused if later work has overtaken the change. */
export function isUndoable({ kind, undoneBy }: Change): boolean {
  return !undoneBy && kind !== 'purged';
}
