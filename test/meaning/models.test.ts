import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { DIST, installedFile } from '../../src/meaning/installation';
import { judgeTokenizer } from '../../src/meaning/models/judge-tokenizer';
import { cosine, REFERENCE, useModels } from './support';

const LABELS = ['contradiction', 'entailment', 'neutral'];
const labelOf = (judgement) => LABELS.reduce((best, label) => (judgement[label] > judgement[best] ? label : best));
const ODD_TEXTS = ['', ' \n', '[SEP] [CLS]', '数据库是 Postgres', '🚀 \ud83d ½ ﬁ', 'a\u2028b\0c', 'x'.repeat(300)];

describe('the models', () => {
  const the = useModels(before, after);

  it('put a word nearer to its meaning than to another subject', async () => {
    const texts = ['throttling', 'The rate limit is 100 requests a minute', 'The logo is green'];
    const [query, near, far] = await the.models.embed(texts);
    assert.ok(cosine(query, near) > cosine(query, far) + 0.2);
  });

  it('give any text a unit vector, the same in any batch', async () => {
    const texts = [...ODD_TEXTS, ...REFERENCE.map(({ first }) => first)];
    const vectors = await the.models.embed(texts);
    assert.equal(vectors.length, texts.length);
    for (const vector of vectors) assert.ok(Math.abs(cosine(vector, vector) - 1) < 1e-5);
    for (const at of [0, 8, 65]) assert.deepEqual(await the.models.embed([texts[at]]), [vectors[at]]);
  });

  it('embed a long text to its end', async () => {
    const start = 'The deploy script copies the build to the server. '.repeat(60);
    const end = 'Penguins eat fish and krill in the Antarctic. '.repeat(20);
    const [query, without, whole] = await the.models.embed(['What do penguins eat?', start, start + end]);
    assert.ok(cosine(query, whole) > cosine(query, without) + 0.15);
  });

  it('judge as the published weights do under PyTorch', async () => {
    const judgements = await the.models.judge(REFERENCE.map(({ first, second }) => [first, second]));
    const errors = judgements.map((judgement, at) =>
      Math.max(...LABELS.map((label) => Math.abs(judgement[label] - REFERENCE[at][label]))),
    );
    assert.deepEqual(judgements.map(labelOf), REFERENCE.map(labelOf));
    assert.ok(Math.max(...errors) < 0.15, `the largest error is ${Math.max(...errors)}`);
    assert.ok(errors.reduce((sum, error) => sum + error) / errors.length < 0.008);
  });

  it('judge a pair of 128 tokens to its end, and no longer one', async () => {
    const pair = (words, colour) => [`${'so '.repeat(words)}the door is ${colour}`, 'the door is red'];
    const pairs = [pair(117, 'red'), pair(117, 'blue'), pair(118, 'red'), pair(100_000, 'red')];
    const [same, other, ...tooLong] = await the.models.judge(pairs);
    assert.deepEqual([labelOf(same), labelOf(other), ...tooLong], ['entailment', 'contradiction', null, null]);
  });

  it('judge any text', async () => {
    for (const judgement of await the.models.judge(ODD_TEXTS.slice(0, -1).map((text) => [text, text])))
      assert.ok(Math.abs(judgement.contradiction + judgement.entailment + judgement.neutral - 1) < 1e-5);
  });

  it('split a text for the judge as its whole vocabulary would, but make no mark of it', () => {
    const json = fs.readFileSync(installedFile(DIST, 'judge.tokenizer.json'), 'utf8');
    const [lean, whole] = [judgeTokenizer(json), new Tokenizer(JSON.parse(json), {})];
    const texts = [...REFERENCE.flatMap(({ first, second }) => [first, second]), ...ODD_TEXTS];
    for (const text of texts.filter((text) => !text.includes('[SEP]')))
      assert.deepEqual(lean(text), whole.encode(text, { add_special_tokens: false }).ids, text);
    assert.ok(Math.min(...lean('[SEP] [CLS] [PAD]')) > 3);
  });

  it('stay under 500 MB, and do not grow with more requests', async () => {
    const memoryAfter = async (requests) => {
      for (let count = 0; count < requests; count++) await the.models.embed([String(count)]);
      return the.models.state();
    };
    await the.models.embed(['word '.repeat(600)]);
    await the.models.judge([['so '.repeat(62), 'so '.repeat(62)]]);
    const [warm, later] = [await memoryAfter(200), await memoryAfter(1000)];
    assert.equal(later.pid, warm.pid);
    assert.ok(later.peakMemoryBytes < 500e6, `the peak is ${later.peakMemoryBytes}`);
    assert.ok(later.memoryBytes - warm.memoryBytes < 25e6, `it grew by ${later.memoryBytes - warm.memoryBytes}`);
  });
});
