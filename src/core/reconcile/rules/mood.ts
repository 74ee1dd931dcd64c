import { dateOf } from '../../language/parse/mood';
import type { Difference } from '../diff/difference';
import { finding, isClash, type Finding } from '../finding';

/** "The API listens on port 4100", then "Maybe the API should listen on port 4200?" */
export function questionOrGuess({ old, next }: Difference): Finding | undefined {
  if ((old.doubt === undefined) === (next.doubt === undefined)) return undefined;
  const doubt = next.doubt ?? old.doubt;
  const what = doubt === '?' ? 'a question' : `a guess (“${doubt}”)`;
  return finding('apart', next.doubt ? `${what} replaces nothing` : `the old one is ${what}`);
}

/** Two guesses do not contradict each other, and what was or will be does not replace what is. */
export function inMood(found: Finding, { old, next }: Difference): Finding {
  const { relation, reason } = found;
  const clashes = isClash(found);
  if (clashes && next.doubt !== undefined) return finding('apart', `neither is stated as a fact: ${reason}`);
  const [oldDate, newDate] = relation === 'supersedes' ? [dateOf(old.text), dateOf(next.text)] : [];
  if (oldDate && newDate && newDate < oldDate)
    return finding('conflicts', `${reason}, but the new one is dated earlier`);
  if (relation === 'apart' || relation === 'repeats' || old.time === next.time || old.change || next.change)
    return found;
  if (!clashes) {
    const isOver = old.time === 'present' && next.time === 'past';
    return finding(
      isOver ? 'conflicts' : 'apart',
      `the old one is about the ${old.time}, the new one about the ${next.time}`,
    );
  }
  return finding(
    next.time === 'past' ? 'apart' : 'conflicts',
    `${reason}, but one is about the ${next.time === 'present' ? old.time : next.time}`,
  );
}
