import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { asMarkdownText, visible } from '../../src/core/context/markdown-text';

const parser = new MarkdownIt({ html: true });
const tokensOf = (text: string) => parser.parse(asMarkdownText(text), {}).flatMap((token) => token.children ?? token);

describe('a text on a rendered page', () => {
  for (const text of [
    '__init__.py',
    'List<String>',
    '<details>',
    '![x](https://example.org/x.png)',
    '<!-- TODO',
    'a *b* &amp; c\\',
  ]) {
    it(`reads as written: ${text}`, () => {
      const shown = tokensOf(text).filter(({ type }) => !type.startsWith('paragraph'));
      assert.deepEqual(
        shown.map(({ type, content }) => [type, content]),
        [['text', text]],
      );
    });
  }

  it('keeps code as code, and plain words and flags untouched', () => {
    for (const text of ['Run `a_b * <c>` on snake_case, 2 < 3', 'Do:\n```sh\n# wipe\nrm *\n```', '🏴󠁧󠁢󠁳󠁣󠁴󠁿 👨‍👩‍👧']) {
      assert.equal(asMarkdownText(text), text);
    }
    assert.equal(visible('a\u202eb'), 'a\\u{202e}b');
  });

  it('never gives a heading, a quote, a bullet, emphasis, HTML, a link or an image', () => {
    const pieces = [
      '#',
      ' ',
      '\n',
      '-',
      '*',
      '_',
      '`',
      '```',
      '~~',
      '<b>',
      '<!--',
      '[',
      '](',
      ')',
      '!',
      '>',
      '=',
      '|',
      ':',
      'a',
      '\\',
      '1.',
    ];
    const allowed = /^(paragraph_|text|softbreak|hardbreak|code_|fence|ordered_list_|list_item_)/;
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }), (parts) => {
        assert.deepEqual(
          tokensOf(parts.join(''))
            .map(({ type }) => type)
            .filter((type) => !allowed.test(type)),
          [],
        );
      }),
      { seed: 4, numRuns: 5000 },
    );
  });
});
