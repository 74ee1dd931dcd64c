export const IMPORT_FORMATS = ['jsonl', 'markdown', 'soul', 'server-memory', 'mem0'] as const;
export const EXPORT_FORMATS = ['jsonl', 'markdown', 'soul'] as const;

export type ImportFormat = (typeof IMPORT_FORMATS)[number];
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** A row of a file that could not be imported as it stands. */
export interface Problem {
  line: number;
  message: string;
}

/** What an import does with a row. A row that says that a memory was deleted retires it. */
export type ImportAction = 'created' | 'skipped' | 'merged' | 'retired';

export interface ImportResult extends Record<ImportAction, number> {
  format: ImportFormat;
  /** How many of the rows contradict a memory, and await review. */
  flagged: number;
  /** How many of the rows went, by the file's own word, among the memories of every project. */
  general: number;
  redacted: number;
  problems: Problem[];
  /** Null when nothing was written. */
  changeId: string | null;
}
