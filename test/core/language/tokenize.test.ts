import assert from 'node:assert/strict';
import { normalize } from '../../../src/core/language/scan';
import { tokenize } from '../../../src/core/language/tokenize';

const keys = (text: string) => tokenize(normalize(text)).map(({ key }) => key);

describe('tokens', () => {
  const SAME = [
    ["can't", 'cannot'],
    ['won’t', 'will not'],
    ['Caching', 'cached'],
    ['wrote', 'writes'],
    ['cancelled', 'canceled'],
    ['twenty-five', '25'],
    ['1,000', '1000'],
    ['10MB', '10 megabytes'],
    ['30s', '30 seconds'],
    ['V2.1', '2.1'],
    ['cafe\u0301', 'café'],
    ['８０８０', '8080'],
    ['front-end', 'frontend'],
  ];
  for (const [a, b] of SAME) it(`fold ${a} and ${b}`, () => assert.deepEqual(keys(a), keys(b)));

  const DIFFERENT = [
    ['C++', 'C#'],
    ['C', 'C++'],
    ['-5', '5'],
    ['3.1', '3.10'],
    ['1.5', '15'],
    ['10²', '102'],
    ['10 Mb', '10 MB'],
    ['>=', '>'],
    ['==', '==='],
    ['/tmp', './tmp'],
    ['20+', '20'],
    ['read_timeout', 'write_timeout'],
    ['production', 'product'],
    ['note', 'not'],
    ['🚀', '🐛'],
  ];
  for (const [a, b] of DIFFERENT) it(`tell ${a} from ${b}`, () => assert.notDeepEqual(keys(a), keys(b)));

  it('keep a path, a flag and a URL whole', () => {
    assert.deepEqual(keys('src/a.ts --dry-run https://example.test/a?b=1'), [
      'src/a.ts',
      '--dry-run',
      'https://example.test/a?b=1',
    ]);
  });

  it('split a script that has no spaces', () => {
    assert.deepEqual(keys('用户使用3个缓存'), ['用户', '使用', '3', '个', ...keys('缓存')]);
  });
});
