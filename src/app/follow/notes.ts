import type { RuleFile } from '../../formats/rules/read';
import type { FoundFile, Links, Unreadable } from '../../repository/rule-files';
import type { TreeStamp } from '../../repository/stamps';
import type { FollowedIndex } from '../../store/followed/followed-index';

/** A followed file as it was last read. */
export type FollowedFile = FoundFile<Links & Pick<RuleFile, 'problems'> & { digest: string }>;

/** What the comparison with the stored memories keeps, in an index of rules or of shared memories. */
export interface Compared {
  files: FollowedFile[];
  /** The stored memories that have been compared with the index's, each with its revision. */
  compared: string;
  /** The stored memories that an import copied from a file which is now followed, or has gone. */
  copies: string[];
}

interface Notes extends Compared {
  stamp: TreeStamp;
  unreadable: Unreadable[];
}

export type Followed = FollowedIndex<Notes>;
export type AnyIndex = Pick<FollowedIndex<Compared>, 'db' | 'note' | 'setNote' | 'pair' | 'unpair' | 'isRepeat'>;
