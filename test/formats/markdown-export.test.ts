import assert from 'node:assert/strict';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { cleanText } from '../../src/core/inputs';
import { readExportedMarkdown, writeMarkdown } from '../../src/formats/markdown/exported';

const PIECES = [
  ...[
    '\n',
    '\n\n',
    ' ',
    '    ',
    '# ',
    '## Facts',
    '### ',
    '- ',
    '> ',
    '---',
    '===',
    '|',
    '```',
    '~~~',
    '`',
    '\\',
    'a',
    'b c',
  ],
  ...[
    '__init__',
    '*',
    '<b>',
    '<!-- soul:end -->',
    '![x](http://h/i)',
    '&amp;',
    '\u202e',
    '\u2028',
    '\\u{202e}',
    '\\u{5c}',
  ],
];
const text = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((all) => cleanText(all.join('')) || 'x');
const line = text.map((each) => each.replaceAll('\n', ' '));
const memory = fc.record({
  content: text,
  type: fc.constant('semantic'),
  domain: line,
  heading: fc.option(line, { freq: 2 }),
  paths: fc.array(line, { maxLength: 1 }),
});
const runs = { seed: 3, numRuns: 2000 };

describe('the Markdown export', () => {
  it('reads back word for word', () => {
    fc.assert(
      fc.property(memory, (given) => {
        const [{ content, type, domain, heading = null, paths = [] }, ...others] = readExportedMarkdown(
          writeMarkdown([given]),
        );
        assert.deepEqual([{ content, type, domain, heading, paths }, ...others], [{ ...given }]);
      }),
      runs,
    );
  });

  it("renders a memory's text as text or code, and nothing else", () => {
    const renderer = new MarkdownIt({ html: true });
    fc.assert(
      fc.property(text, (content) => {
        const page = writeMarkdown([{ content, type: 'semantic', domain: 'default', heading: null, paths: [] }]);
        const tags = renderer
          .render(page)
          .replace(/<\/?(?:p|br|pre|code)\b[^>]*>/g, '')
          .match(/<[\w!]+|\u202e/g);
        assert.deepEqual(tags, ['<h1', '<!', '<h2', '<ul', '<li']);
      }),
      runs,
    );
  });

  it('reads an export that has no escapes as it stands', () => {
    const page =
      '# Memories\n\n<!-- Exported by Soul. Each bullet is one memory. -->\n\n## Facts\n\n- a\\*b\n  <!-- soul:end -->\n';
    assert.equal(readExportedMarkdown(page)[0].content, 'a\\*b\n<!-- soul:end -->');
  });
});
