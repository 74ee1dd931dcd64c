import { commonCount, type Difference } from '../diff/difference';
import { retractionIn } from '../evidence/claim';
import { finding, type Finding } from '../finding';
import { quote } from '../reasons';

/** "Backups are encrypted", then "Backups are encrypted - this is false". */
export function retraction(difference: Difference): Finding | undefined {
  const { old, next, unmatched, swaps, added, dropped } = difference;
  if (swaps.length > 0 || commonCount(difference) < 2) return undefined;
  const inNew = dropped.length === 0 ? retractionIn(next.terms, unmatched.next) : undefined;
  if (inNew) return finding('conflicts', `takes it back with ${quote(next, [inNew])}`);
  const inOld = added.length === 0 ? retractionIn(old.terms, unmatched.old) : undefined;
  return inOld && finding('conflicts', `the old one takes it back with ${quote(old, [inOld])}`);
}
