import assert from 'node:assert/strict';
import { countMemories, listMemories, SORTS } from '../../../src/app/recall/list';
import { observe, useSandbox } from '../../support/soul';

describe('listing', () => {
  const here = useSandbox();
  const WORDS = ['delta', 'Alpha', 'échos', 'charlie', 'Bravo', 'foxtrot', 'golf'];

  beforeEach(() =>
    WORDS.forEach((content, i) => {
      const fields = {
        scope: i % 3 ? 'project' : 'general',
        importance: 1 + ((i * 3) % 4),
        domain: i < 2 ? 'early' : null,
      };
      observe(here.soul, { content, ...fields });
    }),
  );

  for (const sort of SORTS) {
    it(`pages through both scopes by ${sort}, each memory once`, () => {
      const pages = [0, 3, 6].flatMap((offset) => listMemories(here.soul, { sort, offset, limit: 3 }));
      assert.deepEqual(pages, listMemories(here.soul, { sort }));
      assert.equal(pages.length, WORDS.length);
    });
  }

  it('filters and counts by domain and scope', () => {
    const texts = (filter: object) => listMemories(here.soul, filter).map(({ content }) => content);
    assert.deepEqual(
      [texts({ domain: 'early' }), texts({ scope: 'general' })],
      [
        ['Alpha', 'delta'],
        ['golf', 'charlie', 'delta'],
      ],
    );
    assert.deepEqual(
      countMemories(here.soul).map(({ domain, count }) => `${domain} ${count}`),
      ['default 5', 'early 2'],
    );
  });
});
