import assert from 'node:assert/strict';
import { measure } from '../../bench/extraction/measure';

describe('extraction on labelled sentences', () => {
  for (const file of ['held-out.txt', 'tuning.txt']) {
    it(`stores 95% facts, and a third of the facts, of ${file}`, () => {
      const { precision, recall } = measure(file);
      assert.ok(precision >= 0.95 && recall >= 1 / 3, JSON.stringify({ precision, recall }));
    });
  }
});
