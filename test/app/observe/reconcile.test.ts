import assert from 'node:assert/strict';
import { active, observe, useSandbox } from '../../support/soul';

const STORIES: [name: string, facts: string[], left: string[]][] = [
  ['a value that changes back', ['The port is 4100', 'The port is 4200', 'The port is 4100'], ['The port is 4100']],
  [
    'a late echo',
    ['retries changed from 1 to 2', 'retries changed from 2 to 3', 'retries is 4', 'retries changed from 1 to 2'],
    ['retries is 4'],
  ],
  [
    'a change that is made twice',
    ['retries changed from 1 to 2', 'retries changed from 2 to 1', 'retries changed from 1 to 2'],
    ['retries changed from 1 to 2'],
  ],
  ['a move that shares no word with the old home', ['I live in Oslo', 'I moved to Lisbon'], ['I moved to Lisbon']],
  ['a switch that does not name the old tool', ['We use npm', 'We switched to pnpm'], ['We switched to pnpm']],
  [
    'numbered things',
    ['Queue q1 drains nightly', 'Queue q2 drains nightly', 'Queue q1 drains nightly'],
    ['Queue q1 drains nightly', 'Queue q2 drains nightly'],
  ],
];

describe('facts observed one after another', () => {
  const test = useSandbox();
  for (const [name, facts, left] of STORIES) {
    it(`leave what is true after ${name}`, () => {
      for (const content of facts) observe(test.soul, { content });
      assert.deepEqual(active(test.soul), left);
    });
  }
});
