import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { MOST_WORDS, read } from '../../../src/core/language/parse/statement';
import { fingerprint, indexTerms } from '../../../src/core/language/terms';
import { readRows } from '../../bench/accuracy/suite';
import { known, outcome, verdictOn } from './verdicts';

const RUNS = { seed: Number(process.env.SEED ?? 4100), numRuns: Number(process.env.RUNS ?? 1500) };

const SENTENCES: string[] = readRows(
  path.join(__dirname, '..', '..', 'bench', 'accuracy', 'cases', 'tuning.pairs.jsonl'),
).flatMap(({ first, second }) => [first, second]);
const PROSE = SENTENCES.filter((text) => read(text).form === 'statement');
const WORDS = [...new Set(PROSE.flatMap((text) => text.split(/\s+/)))];
const GRAMMAR =
  'not no never and or but the a is was to from for in on with if only now , . : ( ) ` ? - → changed moved'.split(' ');

const sentence = fc.constantFrom(...PROSE);
const word = fc.oneof(fc.constantFrom(...WORDS), fc.constantFrom(...GRAMMAR));
const salad = fc.array(word, { minLength: 1, maxLength: 14 }).map((words) => words.join(' '));
const anyText = fc.oneof(sentence, salad, fc.string({ unit: 'binary', minLength: 1 }), fc.string({ minLength: 1 }));

/** Puts a word between two others of a text. */
function insert(text: string, at: number, added: string) {
  const words = text.split(' ');
  return words.toSpliced(at % (words.length + 1), 0, added).join(' ');
}

describe('reconciliation, for any text', () => {
  it('skips an exact repeat', () => {
    fc.assert(
      fc.property(anyText, (text) => outcome(text, text) === 'skipped'),
      RUNS,
    );
  });

  it('skips a repeat in other case, spacing and Unicode form, and can find it in the index', () => {
    const plain = sentence.filter((text) => !/[`_/=ı]|[a-z][A-Z]|(?:^|\s)-|\d ?[KMGT]b?\b/.test(text));
    const disguise = fc.constantFrom<(text: string) => string>(
      (text) => text.toUpperCase(),
      (text) => text.toLowerCase(),
      (text) => `  ${text.replaceAll(' ', '  ')} `,
      (text) => text.normalize('NFD').replaceAll("'", '’'),
      (text) => (/[.?!。]$/.test(text) ? text : `${text}.`),
    );
    const property = fc.property(plain, disguise, (text, disguised) => {
      const again = disguised(text);
      assert.equal(outcome(text, again), 'skipped', again);
      assert.ok(
        fingerprint(text) === fingerprint(again) || indexTerms(text).some((term) => indexTerms(again).includes(term)),
      );
    });
    fc.assert(property, RUNS);
  });

  it('never skips a changed number', () => {
    const property = fc.property(
      fc.oneof(sentence, salad),
      fc.nat(),
      fc.integer({ min: 20_000, max: 90_000 }),
      (text, at, n) => {
        assert.notEqual(verdictOn(insert(text, at, `${n + 1}`), [known(insert(text, at, `${n}`))]).action, 'SKIPPED');
      },
    );
    fc.assert(property, RUNS);
  });

  it('never skips an added negation', () => {
    const negation = fc.constantFrom('not', 'never', 'no longer', 'nicht', 'не', '不');
    const property = fc.property(fc.oneof(sentence, salad), fc.nat(), negation, (text, at, added) => {
      assert.notEqual(verdictOn(insert(text, at, added), [known(text)]).action, 'SKIPPED');
    });
    fc.assert(property, RUNS);
  });

  it('never skips a word that the memory lacks', () => {
    const property = fc.property(fc.oneof(sentence, salad), fc.nat(), (text, at) => {
      assert.notEqual(verdictOn(insert(text, at, 'zebra'), [known(text)]).action, 'SKIPPED');
    });
    fc.assert(property, RUNS);
  });

  it('gives a short, well-formed reason for any two texts', () => {
    const edited = fc
      .tuple(fc.oneof(sentence, salad), fc.nat(), salad)
      .map(([text, at, added]) => [text, insert(text, at, added)]);
    const swapped = fc.tuple(fc.oneof(sentence, salad), fc.nat(), word).map(([text, at, other]) => {
      const words = text.split(' ');
      return [text, words.with(at % words.length, other).join(' ')];
    });
    const property = fc.property(fc.oneof(fc.tuple(anyText, anyText), edited, swapped), ([a, b]) => {
      for (const { reason } of [verdictOn(a, [known(b)]), verdictOn(b, [known(a)])]) {
        assert.ok(reason.length > 0 && reason.length < 900 && !/undefined|Infinity|\n/.test(reason), reason);
      }
    });
    fc.assert(property, { ...RUNS, numRuns: 3 * RUNS.numRuns });
  });

  it('aligns no text of more words than its bound, so work is linear past it', () => {
    const long = fc.array(word, { minLength: 100, maxLength: 400, size: 'max' }).map((words) => words.join(' '));
    const property = fc.property(long, (text) => {
      const { form, words } = read(text);
      return form !== 'statement' || words.length <= MOST_WORDS;
    });
    fc.assert(property, { ...RUNS, numRuns: 100 });
    assert.equal(read('word '.repeat(MOST_WORDS)).form, 'statement');
    assert.equal(read('word '.repeat(MOST_WORDS + 1)).form, 'passage');
  });
});
