import type { ZodError } from 'zod';
import { SoulError } from '../core/errors';
import type { Memory, MemoryType, Scope, StoredMemory } from '../core/memory';
import type { Problem } from '../core/transfer';

/** A statement from a file that has no ids of its own. It is reconciled on the way in. */
export interface FileFact {
  line: number;
  endLine?: number;
  content: string;
  type: MemoryType;
  domain?: string;
  createdAt?: string;
  heading?: string | null;
  paths?: string[];
  private?: boolean;
  /** What the next import knows it by, where its content is not enough. */
  identity?: string;
  /** The rows that it joins. An earlier import may have taken them one by one. */
  parts?: FileFact[];
}

/** A flagged pair, as the newer of its two memories carries it. */
export interface FileConflict {
  with: string;
  reason: string;
  kept: boolean;
  at: string;
}

/** A memory with all that an export says of it. */
export interface WholeMemory extends StoredMemory {
  scope: Scope;
  conflicts: FileConflict[];
}

/** All that a default export says of a deleted memory. */
export type Tombstone = Pick<Memory, 'id' | 'createdAt' | 'updatedAt'> & { status: 'deleted' };

export interface FileMemory<Body = WholeMemory | Tombstone> {
  line: number;
  memory: Body;
}

/** Readers give their rows one by one, so that a caller can pause between them. */
export type Rows<Row> = Iterable<Row | Problem>;

export function isProblem<Row extends object>(row: Row | Problem): row is Problem {
  return 'message' in row;
}

export function isTombstone(memory: WholeMemory | Tombstone): memory is Tombstone {
  return !('content' in memory);
}

export function problemOf(line: number, { issues: [issue] }: ZodError): Problem {
  return { line, message: [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ') };
}

export function unreadable(reason: string): SoulError {
  return new SoulError('invalid-input', reason);
}
