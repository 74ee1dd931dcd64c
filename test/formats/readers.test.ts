import assert from 'node:assert/strict';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { SoulError } from '../../src/core/errors';
import { IMPORT_FORMATS, type ImportFormat } from '../../src/core/transfer';
import { readBytes } from '../../src/formats/read';
import { utcOf } from '../../src/formats/times';

const NOW = '2025-06-01T00:00:00.000Z';
const json = (value: unknown) => JSON.stringify(value, null, 2);
const lines = (...rows: unknown[]) =>
  rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row))).join('\n');
const zip = (files: Record<string, unknown>, level: 0 | 6 = 6) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, value]) => [name, strToU8(json(value))])), { level }),
  );

function read(file: string | Uint8Array, name = 'file', format?: ImportFormat) {
  const reading = readBytes(Buffer.from(file), { name, format, now: NOW });
  return { format: reading.format, rows: [...reading.rows] };
}
const brief = (file: string | Uint8Array) => {
  const { format, rows } = read(file);
  return [format, ...rows.map((row) => `${row.line} ${row.message ?? row.content ?? row.memory.content}`)];
};

const IDENTITY = { 'soul.json': { identity: { name: 'Fern' } } };
const BILLING = { type: 'entity', name: 'Billing', entityType: 'service', observations: ['Uses Postgres', 7] };
const RELATION = { type: 'relation', from: 'Noor', to: 'Billing', relationType: 'works_on' };
const ROW = { id: '0123456789ab', content: 'Use tabs', status: 'active', createdAt: NOW, updatedAt: NOW };
const SAMPLES = {
  jsonl: `${lines({ format: 'soul-memory', version: 1 }, ROW, { ...ROW, importance: 11 })}\n`,
  markdown: '---\na: b\n---\n# Rules\nNever:\n- a\n  - b\n\n1. c\n2. d\n\n| e | f |\n|-|-|\n| g | h |\n```\ni\n```\n',
  'server-memory': lines(BILLING, '', 'oops', RELATION),
  mem0: json({
    count: [1],
    results: [{ memory: 'Likes tea' }, { id: 1 }, { text: 'Gone', state: 'deleted' }, 'Uses vim'],
  }),
  soul: zip({ ...IDENTITY, 'memory/semantic.json': [{ id: 'a', content: 'Use tabs' }, { id: 'b' }] }),
};

describe('the readers', () => {
  it('find the format from the content, and report a bad row by its line', () => {
    assert.deepEqual(brief(SAMPLES['server-memory']), [
      'server-memory',
      '1 Billing (service): Uses Postgres',
      '1 observations.1: expected text',
      '3 not valid JSON',
      '4 Noor works on Billing',
    ]);
    assert.deepEqual(brief(SAMPLES.mem0), [
      'mem0',
      '6 Likes tea',
      '9 no text in "memory", "text" or "content"',
      '16 Uses vim',
    ]);
    assert.match(brief(SAMPLES.jsonl).join('|'), /^jsonl\|2 Use tabs\|3 importance: /);
    assert.match(brief(SAMPLES.soul).join('|'), /^soul\|6 memory\/semantic.json: content: .*\|2 Use tabs$/);
  });

  const detected: [file: string, format: string, rows: number][] = [
    [json([{ content: 'a' }]), 'mem0', 1],
    [JSON.stringify({ memories: [{ text: 'a' }] }), 'mem0', 1],
    [lines({ memory: 'a' }, { memory: 'b' }), 'mem0', 2],
    [lines(RELATION), 'server-memory', 1],
    [lines('{broken', RELATION), 'server-memory', 2],
    [json({ entities: [{ name: 'A', observations: ['b'] }], relations: [RELATION] }), 'server-memory', 2],
    [lines('<<<<<<< HEAD', ROW, '=======', ROW, '>>>>>>> main'), 'jsonl', 2],
    [json([{ ...ROW, anchor: { path: 'a', startLine: 1, endLine: 1, state: 'fresh' } }]), 'jsonl', 1],
    ['[Docs](docs.md) are in English.', 'markdown', 1],
    ['Send this:\n```\n{"memory": "a"}\n{"memory": "b"}\n{"memory": "c"}\n```', 'markdown', 1],
  ];
  for (const [file, format, count] of detected) {
    it(`take ${JSON.stringify(file.slice(0, 30))} for ${format}`, () => {
      assert.deepEqual([read(file).format, read(file).rows.length], [format, count]);
    });
  }

  it("name the person when mem0's rows are about several", () => {
    const rows = ['ana', 'bo'].map((user_id) => ({ user_id, memory: 'Likes tea' }));
    assert.deepEqual(brief(JSON.stringify(rows)), ['mem0', '1 ana: Likes tea', '1 bo: Likes tea']);
  });

  it("read mem0's other clients, keep its agents apart and leave out what has expired", () => {
    const data = [
      { memory: 'Likes tea', userId: 'ana', agent_id: 'chef', createdAt: '2024-01-02T03:04:05Z' },
      { memory: 'Likes tea', userId: 'bo', agent_id: 'coach', expiration_date: '2025-06-02' },
      { memory: 'Is away', expiration_date: '2025-05-30' },
    ];
    const file = JSON.stringify({ data });
    assert.deepEqual(brief(file), [
      'mem0',
      '1 ana, chef: Likes tea',
      '1 bo, coach: Likes tea',
      '1 expired, so it is left out',
    ]);
    assert.equal(read(file).rows[0].createdAt, '2024-01-02T03:04:05.000Z');
  });

  it("read a soul's own layers, its profile of the user, and whose each entry is", () => {
    const { rows } = read(
      zip({
        ...IDENTITY,
        'memory/core.json': { persona: 'I am Fern', human: 'A backend developer' },
        'memory/custom_layers.json': { recipes: [{ content: 'Salt last' }] },
        'memory/goals/work/entries.json': [{ content: 'Ship in May' }],
        'memory/semantic.json': ['ana', 'bo'].map((user_id) => ({ id: user_id, user_id, content: 'Likes tea' })),
      }),
    );
    assert.deepEqual(
      rows.map(({ memory }) => `${memory.type} ${memory.domain} ${memory.content}`),
      [
        'social default The user: A backend developer',
        'semantic recipes Salt last',
        'semantic work Ship in May',
        'semantic default ana: Likes tea',
        'semantic default bo: Likes tea',
      ],
    );
  });

  it("keep a soul's private entries private", () => {
    const entries = ['private', 'bonded'].map((visibility) => ({ content: visibility, visibility }));
    const { rows } = read(zip({ ...IDENTITY, 'memory/semantic.json': entries }));
    assert.deepEqual(
      rows.map(({ memory }) => memory.private),
      [true, false],
    );
  });

  it('read times with any offset, as local without one, and as Unix times', () => {
    const forms = ['2025-03-31T14:05:00Z', '2025-03-31 07:05:00.000123-07:00', '2025-03-31T16:05+0200', 1743429900];
    for (const form of forms) assert.equal(utcOf(form), '2025-03-31T14:05:00.000Z');
    assert.equal(utcOf('2025-03-31T14:05:00.5'), new Date(2025, 2, 31, 14, 5, 0, 500).toISOString());
    for (const form of ['01/02/2025', '2025-02-30', 'soon', 1e30, null]) assert.equal(utcOf(form), null);
  });

  /** A zip of 201 MB of spaces would take seconds to make, so this one only declares the size. */
  function declaring(size: number, level?: 0) {
    const archive = zip({ 'memory/semantic.json': Array(5000).fill({ content: 'a' }), ...IDENTITY }, level);
    archive.writeUInt32LE(size, archive.indexOf('PK\x01\x02') + 24);
    return archive;
  }
  const refused: [name: string, file: string | Buffer, cause: RegExp][] = [
    ['empty.md', ' \n', /empty/],
    ['image.md', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1, 2]), /binary/],
    ['german.md', Buffer.from('- Write \x84gro\xdf\x93', 'latin1'), /save it as UTF-8/],
    ['russian.md', Buffer.from([0x2d, 0x20, 0xcf, 0xf0, 0xe0, 0xe2, 0xe8, 0xeb, 0xee]), /save it as UTF-8/],
    ['japanese.md', Buffer.from([0x2d, 0x20, 0x8b, 0x4b, 0x91, 0xa5]), /save it as UTF-8/],
    ['no-bom.md', Buffer.from('- Use tabs', 'utf16le'), /save it as UTF-8/],
    ['deep.json', `[{"memory": ${'['.repeat(64)}${']'.repeat(64)}}]`, /nested over 64 levels/],
    ['deep.jsonl', lines(ROW, ...Array(30).fill(ROW), '{"a":'.repeat(65)), /Line 32 is nested/],
    ['dense.json', `[${'{},'.repeat(2_000_000)}{}]`, /over 2,000,000 JSON values/],
    ['wide.soul', declaring(65 * 2 ** 20, 0), /64 MB for one JSON value/],
    ['large.md', 'word '.repeat(2 ** 20), /4 MB for Markdown/],
    ['long.md', '- a\n'.repeat(100_001), /100,000 lines/],
    ['cells.md', '|a'.repeat(100_001), /100,000 table cells/],
    ['cut.json', SAMPLES.mem0.slice(0, 70), /cut short/],
    ['cut.jsonl', SAMPLES.jsonl.slice(0, -20), /cut short, in the middle of line 3/],
    ['cut.soul', SAMPLES.soul.subarray(0, -30), /cut short/],
    ['comma.json', '[\n{"memory": "a"}\n{"memory": "b"}\n]', /not valid JSON at line 3/],
    ['package.json', json({ name: 'app' }), /not an export/],
    ['people.csv', 'name,age\nAna,3', /no reader for .csv/],
    ['text.soul', 'hello', /not a zip/],
    ['other.zip', zip({ 'a.json': 1 }), /no soul.json/],
    ['locked.soul', zip({ 'manifest.json': { encrypted: true }, 'soul.json.enc': 1 }), /encrypted/],
    ['huge.soul', declaring(201 * 2 ** 20, 0), /over the import limit of 200 MB/],
    ['lying.soul', declaring(100), /unpacks past the size/],
    ['future.jsonl', lines({ format: 'soul-memory', version: 2 }, ROW), /version 2.*Update Soul/],
  ];
  for (const [name, file, cause] of refused) it(`refuse ${name}`, () => assert.throws(() => read(file, name), cause));

  const survives = (file: Uint8Array | string, format?: ImportFormat) => {
    try {
      assert.ok(read(file, 'file', format).rows.every(({ line }) => line >= 1));
    } catch (error) {
      if (!(error instanceof SoulError)) throw error;
    }
  };
  const format = fc.constantFrom(undefined, undefined, undefined, ...IMPORT_FORMATS);
  const runs = { seed: 7, numRuns: 1000 };

  it('give rows or a reason for any damage to a good file', () => {
    const splice = fc.tuple(fc.nat(), fc.nat(8), fc.uint8Array({ maxLength: 4 }));
    fc.assert(
      fc.property(
        fc.constantFrom(...Object.values(SAMPLES)),
        fc.array(splice, { maxLength: 4 }),
        format,
        (sample, splices, chosen) => {
          let bytes = Buffer.from(sample);
          for (const [offset, removed, added] of splices) {
            const at = offset % bytes.length;
            bytes = Buffer.concat([
              bytes.subarray(0, at),
              added,
              bytes.subarray(at + (removed > 4 ? removed : added.length)),
            ]);
          }
          survives(bytes, chosen);
        },
      ),
      runs,
    );
  });

  it('give rows or a reason for any JSON, and any jumble of Markdown', () => {
    const key = fc.constantFrom(
      'type',
      'results',
      'memory',
      'entities',
      'relations',
      'id',
      'status',
      'updatedAt',
      'anchor',
      'created_at',
      '__proto__',
    );
    const value = fc.letrec((tie) => ({
      any: fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 0 }),
        fc.array(tie('any'), { maxLength: 3 }),
        fc.dictionary(key, tie('any'), { maxKeys: 4 }),
      ),
    })).any;
    const piece = fc.constantFrom(
      '\n',
      '\n\n',
      '- ',
      '1. ',
      '  ',
      '\t',
      '# ',
      '> ',
      '```',
      '|',
      '-|-',
      '**',
      '`',
      ':',
      'Never',
      'a b',
      '<!--',
      '-->',
      '---',
      '<x>',
    );
    const file = fc.oneof(
      value.map(json),
      value.map((each) => zip({ ...IDENTITY, 'memory/social.json': each })),
      fc.array(piece, { maxLength: 60, size: 'max' }).map((all) => all.join('')),
    );
    fc.assert(fc.property(file, format, survives), runs);
  });
});
