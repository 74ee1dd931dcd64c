import type { ImportAction } from '../../core/transfer';

/** What became of one row of a file. */
export interface Outcome {
  action: ImportAction;
  line: number;
  content: string;
  flagged?: boolean;
  /** The file itself put it among the memories of every project. */
  isGeneral?: boolean;
}
