import type { AnchorClues, Place } from '../memory';
import { occurrences, textAt, type Occurrence } from './locate';
import { settingOf } from './setting';
import type { Source } from './source';

const NEIGHBOUR_LENGTHS = [24, 48, 96, 192, 384];

export function cluesFor(place: Place, source: Source): AnchorClues {
  const setting = settingOf(place, source);
  const copies = occurrences(textAt(source, place), source);
  const own = copies.find(({ startLine }) => startLine >= place.startLine);
  if (!own || copies.length === 1) return setting;

  const { text } = source.outline();
  const others = copies.filter((copy) => copy !== own);
  const before = ({ start }: Occurrence, length: number): string => text.slice(Math.max(0, start - length), start);
  const after = ({ end }: Occurrence, length: number): string => text.slice(end, end + length);
  // The shortest neighbour that no other copy has survives the most edits.
  const telling = (side: typeof before): string => {
    const length = NEIGHBOUR_LENGTHS.find((n) => others.every((other) => side(other, n) !== side(own, n)));
    return length === undefined ? '' : side(own, length);
  };
  return { ...setting, around: [telling(before), telling(after)] };
}
