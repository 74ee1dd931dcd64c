import assert from 'node:assert/strict';
import fc from 'fast-check';
import { anchorOn, parsePlace } from '../../../src/core/anchors/anchor';
import { locate } from '../../../src/core/anchors/locate';
import { sourceOf } from '../../../src/core/anchors/source';

/** Anchors the lines marked » in `then`, and gives the lines at which `now` has them. */
function follow(then, now, path = 'a.ts') {
  const lines = then.split('\n');
  const marked = lines.flatMap((line, index) => (line.startsWith('»') ? [index + 1] : []));
  const place = { path, startLine: marked[0], endLine: marked.at(-1) };
  const found = locate(anchorOn(place, sourceOf(then.replaceAll('»', ''))), sourceOf(now));
  return found ? `${found.startLine}-${found.endLine}` : 'stale';
}

const twins = 'function load() {\n  return null;\n}\nfunction save() {\n»  return null;\n}\nexport { save };';
const users = (list, remove, name = 'deleteUser') =>
  `function listUsers(req) {\n${list}  return db.all(req.query);\n}\nfunction ${name}(req) {\n${remove}  return db.remove(req.id);\n}`;
const admin = '  requireAdmin(req);\n';
const guarded = 'def wipe(u):\n    if u.admin:\n        log(u)\n»        delete_all()\n    return 1';
const token = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;

describe('following an anchor', () => {
  const rows = [
    ['nothing changed', 'a()\n»b()\nc()', 'a()\nb()\nc()', '2-2'],
    ['lines added above', '»b()\n»c()', 'x()\n\nb()\nc()', '3-4'],
    ['moved below other code', '»b()\nc()', 'c()\nb()', '2-2'],
    ['CRLF', '»b()\n»c()', 'a()\r\nb()\r\nc()\r\n', '2-3'],
    ['indented', '»if (a) {\n»  b();\n»}', 'try {\n\tif (a) {\n\t\tb();\n\t}\n} finally {}', '2-4'],
    ['wrapped, with a trailing comma', '»call(one, two);', 'call(\n  one,\n  two,\n);', '1-4'],
    ['joined', '»call(\n»  one,\n»  two,\n»);', 'a();\ncall(one, two);', '2-2'],
    ['other quotes, no semicolon', '»const a = "x y";', "\nconst a='x y'", '2-2'],
    ['a list joined into one line', 'f({\n»  wait: 30,\n  tries: 2,\n})', '\n\nf({ wait: 30, tries: 2 })', '3-3'],
    ['a last item gets a successor', '[\n»  one\n]', '[\n  zero,\n  one,\n  two\n]', '3-3'],
    ['a comment rewrapped', '»// one two\n»// three\nb()', '// one\n// two three\nb()', '1-2'],
    ['part of a comment moved', '// one\n»// two\n// three', '\n// one\n// two\n// three', '3-3'],
    ['a comment with its code', '»# why\n»run()', '\n# more\n# why\nrun()', '3-4'],
    ['a closing comment', 'a()\n»// done', '\na()\n// done\nb()', '3-3'],
    ['prose rewrapped', '»It is what we\n»do here.', 'Title\n\nIt is\nwhat we do here.', '3-4'],
    ['wrapped in brackets', '»return a && b;', 'return (\n  a &&\n  b\n);', '1-3'],
    ['unwrapped', '»return (\n»  a && b\n»);', 'return a && b;', '1-1'],
    ['a value changed', '»port = 80', 'port = 81', 'stale'],
    ['a value extended', '»port = 80', 'port = 8080', 'stale'],
    ['an expression extended', '»x = 1', 'x = 1 + y', 'stale'],
    ['a name extended', '»port = 80', 'support = 80', 'stale'],
    ['a list item extended', '{\n»  wait: 30,\n}', '{ wait: 300 }', 'stale'],
    ['space changed inside a string', "»join(', ')", "join(',')", 'stale'],
    ['commented out', '»run()', '// run()', 'stale'],
    ['commented out below a comment', '// why\n»run()', '// why\n// run()', 'stale'],
    ['commented out within the anchor', '»// why\n»run()\n»end()', '// why\n// run()\nend()', 'stale'],
    ['a line added inside', '»a()\n»b()', 'a()\nx()\nb()', 'stale'],
    ['gone', '»a()', '', 'stale'],
    ['copied, and neither copy in its place', '»a()', 'x()\na()\na()', 'stale'],
    ['copied, with one in its place', '»a()', 'a()\na()', '1-1'],
    ['one of two copies, moved', twins, `\n\n\n${twins.replace('»', '')}`, '8-8'],
    ['one of two copies, changed', twins, twins.replace('»  return null', '  return 1'), 'stale'],
    ['a line with a secret, moved', `»key = "${token}"`, `a()\nkey = '${token}'`, '2-2'],
    [
      'changed, with a new copy in another function',
      users('', `»${admin}`),
      users(admin, '  requireLogin(req);\n'),
      'stale',
    ],
    ['moved to another function', users('', `»${admin}`), users(admin, ''), 'stale'],
    [
      'its function gone, with a copy in another',
      users('', `»${admin}`),
      users(admin, '').split('function d')[0],
      'stale',
    ],
    ['its function renamed', users('', `»${admin}`), users('', admin, 'removeUser'), '5-5'],
    [
      'its function given a parameter',
      users('', `»${admin}`),
      users('', `${admin}  log();\n`).replaceAll('(req) {', '(req, res) {'),
      '5-5',
    ],
    [
      'changed, with a new copy at the top level',
      'one()\n»b(1)\ntwo()\n'.replace('two()', 'two();'.repeat(9)),
      `one()\nb(2)\n${'two();'.repeat(9)}\nb(1)`,
      'stale',
    ],
    ['put in a block comment', 'a()\n»b()\nc()', 'a()\n/*\nb()\n*/\nc()', 'stale'],
    ['put far inside a block comment', 'a()\n»b()\nc()', '/* off\na()\nb()\nc() */', 'stale'],
    ['taken out of a block comment', '/*\n»b()\n*/', '\nb()', 'stale'],
    ['always in a block comment', '/*\n»b()\n*/', '\n/*\nb()\n*/', '3-3'],
    ['below a glob', 'a()\n»b()', "a('src/*')\nb()", '2-2'],
    ['put in a comment of markup', '<a/>\n»<b/>', '<a/>\n<!--\n<b/>\n-->', 'stale', 'a.xml'],
    ['put in a Python string', '»run()', '"""\nrun()\n"""', 'stale', 'a.py'],
    ['outdented from its condition', guarded, guarded.replace('»    ', ''), 'stale', 'a.py'],
    ['indented under a condition', guarded.replace('»    ', '»'), guarded.replace('»', ''), 'stale', 'a.py'],
    [
      'outdented within the anchor',
      guarded.replace('    if', '»    if'),
      guarded.replace('»    ', ''),
      'stale',
      'a.py',
    ],
    ['Python with another indent width', guarded, guarded.replace('»', '').replaceAll('    ', '\t'), '4-4', 'a.py'],
    ['a key put under another', 'a:\n  b:\n    c: 1\n»  d: 2', 'a:\n  b:\n    c: 1\n    d: 2', 'stale', 'a.yml'],
    [
      'a key moved to another section',
      '[dev]\nx = 1\n[prod]\n»debug = 0',
      '[dev]\nx = 1\ndebug = 0\n[prod]',
      'stale',
      'a.toml',
    ],
  ];
  for (const [name, then, now, expected, path] of rows) it(name, () => assert.equal(follow(then, now, path), expected));

  it('finds any distinct lines again after insertions around them', () => {
    const line = fc.stringMatching(/^[ a-c(){},;'"#/*]{0,12}$/);
    const lines = fc.array(line, { maxLength: 6 });
    fc.assert(
      fc.property(lines, lines, lines, line, (above, inserted, below, middle) => {
        const own = ['first = 1', middle, 'last = 2'];
        const then = [...above, ...own.map((text) => `»${text}`), ...below].join('\n');
        const start = above.length + inserted.length + 1;
        assert.equal(
          follow(then, [...above, ...inserted, ...own, ...below].join('\n'), 'a.txt'),
          `${start}-${start + 2}`,
        );
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

describe('a place', () => {
  const rows = [
    ['src/a.ts:3', { path: 'src/a.ts', startLine: 3, endLine: 3 }],
    ['my file.ts:3-9', { path: 'my file.ts', startLine: 3, endLine: 9 }],
    ['C:\\src\\a.ts:3-4', { path: 'C:\\src\\a.ts', startLine: 3, endLine: 4 }],
  ];
  for (const [at, place] of rows) it(`reads ${at}`, () => assert.deepEqual(parsePlace(at), place));

  const refused = [
    ['a.ts', /FILE:LINE/],
    ['a.ts:x', /FILE:LINE/],
    ['a.ts:0', /from 1/],
    ['a.ts:5-2', /ends before/],
  ];
  for (const [at, message] of refused) it(`refuses ${at}`, () => assert.throws(() => parsePlace(at), message));
});
