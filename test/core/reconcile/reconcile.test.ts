import assert from 'node:assert/strict';
import { relatedWords } from '../../../src/core/reconcile/reconcile';
import { similarity } from '../../../src/core/reconcile/diff/similarity';
import { known, verdictOn } from './verdicts';

const resolutions = ({ contradictions }) => contradictions.map(({ id, resolution }) => `${id} ${resolution}`);

describe('a verdict', () => {
  it('prefers a repeat to a memory that the fact would enrich', () => {
    const memories = [known('Logs rotate every Monday', 'poor'), known('logs rotate every Monday at noon', 'same')];
    const { action, matchId, similarity } = verdictOn('Logs rotate every Monday at noon.', memories);
    assert.deepEqual([action, matchId, similarity], ['SKIPPED', 'same', 1]);
  });

  it('matches only its own type, and only flags another', () => {
    const repeat = verdictOn('The port is 4100', [known('The port is 4100', 'how', 'procedural')]);
    assert.deepEqual([repeat.action, repeat.matchId], ['CREATED', null]);
    assert.deepEqual(resolutions(verdictOn('The port is 4200', [known('The port is 4100', 'how', 'procedural')])), [
      'how flagged',
    ]);
  });

  it('creates a conflicting fact beside the old one when contradictions are off', () => {
    const verdict = verdictOn('The port is 4200', [known('The port is 4100')], { contradictions: false });
    assert.deepEqual([verdict.action, verdict.contradictions], ['CREATED', []]);
    assert.match(verdict.reason, /contradictions are off: port: 4100 → 4200/);
  });

  it('finds contradictions but no match when dedup is off', () => {
    const verdict = verdictOn('The port is 4200', [known('The port is 4200', 'a'), known('The port is 4100', 'b')], {
      dedup: false,
    });
    assert.deepEqual([verdict.action, resolutions(verdict)], ['CREATED', ['b superseded']]);
  });

  it('supersedes every copy of the old value', () => {
    const copies = [...'abcdef'].map((id) => known('The port is 4100', id));
    assert.deepEqual(
      resolutions(verdictOn('The port is 4200', copies)),
      copies.map(({ id }) => `${id} superseded`),
    );
  });

  it('supersedes none of many values that stand side by side', () => {
    const values = [1, 2, 3, 4, 5].map((n) => known(`The port is 410${n}`, `m${n}`));
    assert.deepEqual(resolutions(verdictOn('The port is 4200', values)), ['m1 flagged', 'm2 flagged', 'm3 flagged']);
    assert.deepEqual(resolutions(verdictOn('The port is 4103', values)), []);
  });
});

describe('an echo', () => {
  const echo = 'nudge_interval changed from 10 to 20';
  const history = { predecessorsOf: () => [known(echo, 'earlier')] };

  for (const current of ['nudge_interval is 30', 'nudge_interval changed from 20 to 30']) {
    it(`is outdated by "${current}"`, () => {
      const { action, matchId, outdated, contradictions } = verdictOn(echo, [known(current)], history);
      assert.deepEqual([action, matchId, outdated, contradictions], ['SKIPPED', 'old', true, []]);
    });
  }

  it('is a change again once the value that it names is back', () => {
    assert.deepEqual(resolutions(verdictOn(echo, [known('nudge_interval is 10')], history)), ['old superseded']);
  });

  it('must name the old value', () => {
    const vague = 'nudge_interval changed to 20';
    const verdict = verdictOn(vague, [known('nudge_interval is 30')], { predecessorsOf: () => [known(vague)] });
    assert.deepEqual(resolutions(verdict), ['old superseded']);
  });

  it('must have been heard before', () => {
    assert.equal(verdictOn(echo, [known('nudge_interval is 30')]).action, 'CREATED');
  });
});

describe('similarity', () => {
  const of = (a: string, b: string) => similarity(new Set(a), new Set(b));

  it('is the Jaccard index, or three quarters of the overlap of a set of three or more', () => {
    assert.equal(of('abcde', 'abcdef'), 5 / 6);
    assert.equal(of('abc', 'abcdefgh'), 0.75);
    assert.equal(of('ab', 'abcdefgh'), 0.25);
    assert.equal(of('', ''), 0);
  });
});

describe('related words', () => {
  it('name what a change with no old value may have replaced', () => {
    assert.ok(relatedWords('We switched to pnpm').includes('npm'));
    assert.ok(relatedWords('I moved to Lisbon').includes('live'));
    assert.deepEqual(relatedWords('We use pnpm'), []);
  });
});
