import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { fingerprint, indexTerms } from '../../../src/core/language/terms';
import { IRREGULAR_FORMS, UNINFLECTED } from '../../../src/core/language/words/irregular';
import { NUMBER_WORDS, UNITS } from '../../../src/core/language/words/quantities';
import { STOP_WORDS } from '../../../src/core/language/words/stop-words';
import { getMeta } from '../../../src/store/tables/schema';
import { useSandbox } from '../../support/soul';

const TERMS = {
  "The workers weren't retrying Ana's jobs": 'worker retri ana job',
  'The children wrote twenty-one tests': 'child write 21 test',
  'Set maxRetryCount in lib/net.ts': 'set maxretrycount max retri count lib/net.ts lib net ts',
  'C++ and C# take 10MB or 30s on v2.1': 'c++ c# take 10 mb 30 second 2.1',
  'Pass --dry-run to the front-end': 'pass --dry-run dri run frontend front end',
  'Le café, 数据库 и сервёр': 'cafe 数据 据库 сервер',
  "İstanbul'da ışık": "istanbul'da istanbul da isik",
  'يتم النَّشر والإصدار': 'يتم نشر اصدار',
  'We run postgres16': 'run postgres16 postgr 16',
  'It is what it is': 'it be what it be',
  '?!': '?!',
};

describe('index terms', () => {
  const here = useSandbox();

  for (const [text, terms] of Object.entries(TERMS)) it(text, () => assert.equal(indexTerms(text).join(' '), terms));

  it('and the fingerprint are shared by a repeat, and the fingerprint by nothing else', () => {
    const [fact, repeat] = ['The worker retries a job twice.', 'workers  retry jobs TWICE'];
    assert.deepEqual([indexTerms(repeat), fingerprint(repeat)], [indexTerms(fact), fingerprint(fact)]);
    assert.notEqual(fingerprint('A job retries the worker twice'), fingerprint(fact));
  });

  it('change only together with INDEX_VERSION, which is what rebuilds the stored indexes', () => {
    const words = [STOP_WORDS, UNINFLECTED, IRREGULAR_FORMS, NUMBER_WORDS, UNITS].flatMap((list) => [...list.keys()]);
    const sample = [...Object.keys(TERMS), ...words.sort().map((word) => `2 ${word} and ${word}`)];
    const output = JSON.stringify(sample.map((text) => [indexTerms(text), fingerprint(text)]));
    assert.deepEqual(
      {
        version: here.soul.read('project', (db) => getMeta(db, 'index')),
        digest: createHash('sha256').update(output).digest('hex').slice(0, 12),
      },
      { version: 2, digest: '55a5e5490430' },
    );
  });
});
