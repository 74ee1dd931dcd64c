import assert from 'node:assert/strict';
import path from 'node:path';
import { scorePairs } from '../../bench/accuracy/pairs';
import { readRows } from '../../bench/accuracy/suite';
import { known, verdictOn } from './verdicts';

function score(name: string) {
  const rows = readRows(path.join(__dirname, '..', '..', 'bench', 'accuracy', 'cases', `${name}.pairs.jsonl`));
  return scorePairs(
    rows.map((row) => {
      const { action, reason, contradictions } = verdictOn(row.second, [known(row.first)]);
      const firstActive = action !== 'MERGED' && contradictions[0]?.resolution !== 'superseded';
      return {
        ...row,
        action,
        reason,
        firstActive,
        secondActive: action !== 'SKIPPED',
        reported: contradictions.length > 0,
      };
    }),
  );
}

describe('the labelled pairs', () => {
  it('gets every core pair right', () => {
    assert.deepEqual(score('core').misses, []);
  });

  it('hides no true fact of the tuning pairs, and gets 94% of them right', () => {
    const { right, hidden, swallowed } = score('tuning').shares;
    assert.equal(hidden[0], 0);
    assert.ok(swallowed[0] / swallowed[1] <= 0.005, `swallowed ${swallowed.join(' of ')}`);
    assert.ok(right[0] / right[1] >= 0.94, `right ${right.join(' of ')}`);
  });
});
