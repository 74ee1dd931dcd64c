import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { cleanText } from '../../../src/core/inputs';
import { readSharedFile, sharedFileName, writeSharedFile } from '../../../src/formats/shared/file';

const NAME = 'use-spot-nodes-for-the-render-012345678901.md';
/** Teams keep such files in their repositories, so this one must always read as it does now. */
const FIXTURE = fs.readFileSync(path.join(__dirname, NAME), 'utf8');
const MEMORY = {
  id: '012345678901',
  content: 'Use spot nodes for the render farm.\n\nThey are back within *two minutes*.',
  type: 'episodic',
  importance: 8,
  domain: 'infra',
  emotion: 'relieved',
  heading: 'Cluster > Cost',
  paths: ['deploy/**', '**/*.tf'],
  decision: {
    status: 'partial',
    context: 'On demand costs three times as much: too much.',
    entities: ['Karpenter'],
    outcome: 'Cheaper, with two lost jobs',
    lessons: ['Set a floor of two nodes'],
    resolvedAt: null,
  },
  anchor: {
    path: 'deploy/nodes.tf',
    startLine: 4,
    endLine: 5,
    text: '  capacity = "spot"\n  minimum  = 2',
    clues: { commit: '3f786850e387550fdab836ed7e6dc881de23001b' },
  },
  standsWith: ['7be0c1d2e3f4'],
} as ReturnType<typeof readSharedFile>;

describe('the file of a shared memory', () => {
  it('reads and writes every field, with any line ends', () => {
    assert.deepEqual(readSharedFile(FIXTURE), MEMORY);
    assert.deepEqual(readSharedFile(FIXTURE.replaceAll('\n', '\r\n')), MEMORY);
    assert.equal(writeSharedFile(MEMORY, null), FIXTURE);
    assert.equal(sharedFileName(MEMORY.id!, MEMORY.content), NAME);
  });

  it('keeps any text as it is', () => {
    const piece = fc.constantFrom(
      '---',
      '\n',
      ' ',
      '\t',
      '#',
      ': ',
      '- ',
      '"',
      "'",
      '|',
      'null',
      '1',
      'é',
      '&a',
      '...',
    );
    const text = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
    const holds = fc.property(text, text, (content, lines) => {
      fc.pre(cleanText(content) !== '' && lines.trim() !== '');
      const memory = {
        ...MEMORY,
        content: cleanText(content),
        heading: cleanText(content),
        anchor: { ...MEMORY.anchor!, text: lines },
      };
      assert.deepEqual(readSharedFile(writeSharedFile(memory, null)), memory);
    });
    fc.assert(holds, { seed: 1, numRuns: 300 });
  });

  it('changes only what differs: unknown keys, comments and line ends stay', () => {
    const old =
      '---\r\n# Ask Noor first\r\nowner: noor\r\ntags: [ci, 007]\r\nimportance: 3\r\n---\r\n\r\nSign commits.\r\n';
    const edited = writeSharedFile({ ...readSharedFile(old), importance: 9, content: 'Sign tags.' }, old);
    assert.equal(edited, old.replace('3', '9').replace('commits', 'tags'));
    const plain = readSharedFile('Sign commits.');
    assert.equal(writeSharedFile({ ...plain, content: 'Sign tags.' }, 'Sign commits.'), 'Sign tags.\n');
    assert.equal(
      writeSharedFile({ ...plain, importance: 9 }, 'Sign commits.'),
      '---\nimportance: 9\n---\n\nSign commits.\n',
    );
    const rated = '---\nimportance: 9\n---\nSign commits.';
    assert.deepEqual(readSharedFile(writeSharedFile(plain, rated)), plain);
  });

  for (const [text, cause] of [
    ['<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> topic', /merge conflict/],
    ['---\ntype: semantic\nA fact', /no closing/],
    ['---\npaths: [a\n---\nA fact', /not valid YAML/],
    ['---\n- a\n---\nA fact', /key: value/],
    ['---\na: &a [*a]\n---\nA fact', /cannot be read/],
    ['---\nimportance: high\n---\nA fact', /importance must be a whole number/],
    ['---\npaths: ../other/**\n---\nA fact', /from the project's root/],
    ['---\nanchor: {path: ../key, startLine: 1, endLine: 1, text: a}\n---\nA fact', /a file of the project/],
    ['---\ntype: semantic\n---\n', /content is blank/],
    ['word '.repeat(200_000), /too long/],
  ] as const) {
    it(`refuses one with ${cause.source}`, () => assert.throws(() => readSharedFile(text), cause));
  }
});
