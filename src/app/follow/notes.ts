import type { RuleFile } from '../../formats/rules/read';
import type { FoundFile, Links, Unreadable } from '../../repository/rule-files';
import type { TreeStamp } from '../../repository/stamps';
import type { FollowedIndex } from '../../store/followed/followed-index';

/** A followed file as it was last read. */
export type FollowedFile = FoundFile<Links & Pick<RuleFile, 'problems'> & { digest: string }>;

interface Notes {
  stamp: TreeStamp;
  files: FollowedFile[];
  unreadable: Unreadable[];
  /** The stored memories that have been compared with the rules, each with its revision. */
  compared: string;
  /** The stored memories that an import copied from a file which is now followed, or has gone. */
  copies: string[];
}

export type Followed = FollowedIndex<Notes>;
