import assert from 'node:assert/strict';
import { readMarkdown } from '../../src/formats/markdown/read';
import { readBytes } from '../../src/formats/read';

const texts = (markdown: string) => [...readMarkdown(markdown)].map(({ content }) => content);

describe('reading Markdown', () => {
  const cases: [name: string, markdown: string, memories: string[]][] = [
    ['a lead-in', 'Never:\n- commit secrets\n- use `any`', ['Never: commit secrets', 'Never: use `any`']],
    ['a lead-in in bold', '**Forbidden**\n\n* Force pushes', ['Forbidden: Force pushes']],
    ['a lead-in right below a list', 'Do:\n- Use tabs\nNever:\n- Use var', ['Do: Use tabs', 'Never: Use var']],
    ['a lead-in above paragraphs', 'Never:\n\nUse var.\n\nUse eval.', ['Never: Use var.', 'Never: Use eval.']],
    ['a lead-in with no colon', 'Never\n\nUse var here.', ['Never: Use var here.']],
    [
      'a lead-in that a remark follows',
      'Never do these things.\nViolations are reverted.\n\n- Touch production data.',
      ['Never do these things. Violations are reverted: Touch production data.'],
    ],
    [
      'a lead-in that an example interrupts',
      'Avoid:\n- Default exports\n```ts\nexport default 1\n```\n- Global state',
      ['Avoid: Default exports', 'Avoid:\n```ts\nexport default 1\n```', 'Avoid: Global state'],
    ],
    [
      'a lead-in above headings',
      'Never do this:\n## Git\n- Push to main.\n## Code\n- Use var.',
      ['Never do this: Push to main.', 'Never do this: Use var.'],
    ],
    [
      'a narrowly wrapped sentence',
      'Skills are written\n`name/SKILL.md` each.',
      ['Skills are written `name/SKILL.md` each.'],
    ],
    [
      'a lead-in above groups',
      'Never:\n\n**Git**\n- Push\n\n**Code**\n- Eval\n\nAlways:\n- Test',
      ['Never: Git: Push', 'Never: Code: Eval', 'Always: Test'],
    ],
    [
      'a lead-in that is a bullet',
      '- Never:\n- use var\n- Always:\n- use const',
      ['Never: use var', 'Always: use const'],
    ],
    ['an alert', '> [!WARNING]\n> The cache is shared.', ['WARNING: The cache is shared.']],
    ['a parent bullet', '- Do not use\n  - moment\n  - lodash', ['Do not use: moment', 'Do not use: lodash']],
    ['a heading that bans', "## Don'ts\n### Git\n- Push to main.", ["Don'ts: Push to main."]],
    ['a heading that limits', '## Windows\n- Use backslashes in paths.', ['Windows: Use backslashes in paths.']],
    ['a tag of a prompt', '<never_do>\n- Edit the lock file\n</never_do>', ['never do: Edit the lock file']],
    ['a fragment', '## Stack\n- Postgres 16', ['Stack: Postgres 16']],
    ['a whole sentence', '## Testing\n- Run the tests before each commit.', ['Run the tests before each commit.']],
    ['a table', '## Commands\n| Run | To |\n|--|--|\n| `make` | build |', ['Commands: Run: `make`; To: build']],
    [
      'a wrapped paragraph',
      'The cache is flushed on every deploy, so the\nfirst request is slow.',
      ['The cache is flushed on every deploy, so the first request is slow.'],
    ],
    ['notes, one to a line', 'We deploy on Fridays\nNoor owns billing', ['We deploy on Fridays', 'Noor owns billing']],
    ['what is not content', '# AGENTS.md\n<!-- a\nb -->\n[![ci](a.svg)](b)\n\n- [Setup](#setup)\n\n---', []],
    ["Soul's block", '- Use tabs\n<!-- soul:start -->\n- Use pnpm\n<!-- soul:end -->', ['Use tabs']],
  ];
  for (const [name, markdown, memories] of cases) {
    it(`words ${name} to stand alone`, () => assert.deepEqual(texts(markdown), memories));
  }

  it('keeps a procedure, and a sentence with its code, whole and on their lines', () => {
    const markdown =
      '## Release\n\n1. Bump the version\n2. Push the tag\n\nBuild it with:\n\n```sh\n# all\nmake\n```\n';
    assert.deepEqual(
      [...readMarkdown(markdown)],
      [
        { line: 3, endLine: 4, type: 'procedural', content: 'Release:\n1. Bump the version\n2. Push the tag' },
        { line: 6, endLine: 11, type: 'procedural', content: 'Build it with:\n```sh\n# all\nmake\n```' },
      ],
    );
  });

  it('refuses a file in the middle of a merge', () => {
    assert.throws(() => texts('- a\n<<<<<<< HEAD\n- b\n=======\n- c\n>>>>>>> x'), /merge conflict at line 2/);
  });
});

describe('Markdown as people save it', () => {
  const clean =
    '# Rules\n\n## Git\n- Sign commits – all of them\n- Avoid:\n  - merge commits\n\nNever:\n- Use the café’s Wi-Fi\n- Skip review\n';
  const expected = [
    'Git: Sign commits – all of them',
    'Avoid: merge commits',
    'Never: Use the café’s Wi-Fi',
    'Never: Skip review',
  ];
  const utf16 = (text: string) => Buffer.from(text, 'utf16le');
  const saved: Record<string, string | Buffer> = {
    clean,
    'with a BOM': `\ufeff${clean}`,
    'with CRLF': clean.replaceAll('\n', '\r\n'),
    'with CR': clean.replaceAll('\n', '\r'),
    'as UTF-16': utf16(`\ufeff${clean.replaceAll('\n', '\r\n')}`),
    'as big-endian UTF-16': utf16(`\ufeff${clean}`).swap16(),
    'with trailing spaces': clean.replaceAll('\n', '  \n'),
    'with blank lines': `\n\n${clean.replaceAll('\n', '\n\n\n')}`,
    'with tabs': clean.replace('  - ', '\t- '),
    'with front matter that is not YAML': `---\ndescription: Rules\nglobs: **/*.ts\n---\n${clean}`,
    'with colour codes': clean.replace('- Skip review', '\x1b[31m- Skip review\x1b[0m'),
    'with mixed bullets': clean.replace('- Skip', '* Skip'),
    ...Object.fromEntries(
      ['*', '+', '•', '–'].map((mark) => [`with ${mark} bullets`, clean.replaceAll('- ', `${mark} `)]),
    ),
  };
  for (const [name, file] of Object.entries(saved)) {
    it(name, () => {
      const { format, rows } = readBytes(Buffer.from(file), { name: 'rules', now: '' });
      assert.equal(format, 'markdown');
      assert.deepEqual(
        [...rows].map((row) => row.content),
        expected,
      );
    });
  }
});
