import assert from 'node:assert/strict';
import fc from 'fast-check';
import { withBlock } from '../../src/formats/markdown/managed-block';

const write = (file: string | Buffer, body: string) => Buffer.from(withBlock(Buffer.from(file), body));

describe('the managed block', () => {
  it('changes no byte outside its markers, whatever it held and whatever it is given', () => {
    const piece = fc.constantFrom('<!-- soul:end -->', '<!--soul:start-->', '\n', '\r', '```', '-->', ' ', 'é', '$&');
    const body = fc.array(piece).map((pieces) => pieces.join(''));
    const outside = fc.string({ unit: fc.constantFrom(...'a \n\ré€'), minLength: 1 }).map(Buffer.from);
    fc.assert(
      fc.property(outside, outside, body, body, (above, below, first, second) => {
        const once = Buffer.concat([write(above, first), Buffer.from('x'), below]);
        const twice = write(once, second);
        assert.deepEqual(twice, Buffer.concat([write(above, second), Buffer.from('x'), below]));
        assert.deepEqual(twice.subarray(0, above.length), above);
        assert.deepEqual(write(twice, second), twice);
      }),
      { seed: 7, numRuns: 300 },
    );
  });

  it("takes the file's encoding and line ends", () => {
    const text = write(Buffer.from('\ufeff# Rules\r\n', 'utf16le'), '- café\n- b').toString('utf16le');
    assert.match(text, /^\ufeff# Rules\r\n\r\n<!-- soul:start.*-->\r\n- café\r\n- b\r\n<!-- soul:end -->\r\n$/);
  });

  it('leaves markers in a code example alone', () => {
    const example = '```\n<!-- soul:start -->\n<!-- soul:end -->\n```\n';
    assert.ok(write(example, 'a').toString().startsWith(example));
  });

  for (const [file, cause] of [
    ['<!-- soul:start -->\nmine\n', /line 1 has no matching <!-- soul:end -->/],
    ['mine\n<!-- soul:end -->\n', /line 2 has no matching <!-- soul:start -->/],
    ['<!-- soul:start -->\n<!-- soul:end -->\n<!-- soul:start -->\n', /Line 3/],
    ['```\nopen', /code fence/],
    ['a\0b', /binary/],
    [Buffer.from('groß', 'latin1'), /save it as UTF-8/],
  ] as const) {
    it(`refuses ${JSON.stringify(file)}`, () => assert.throws(() => write(file, 'a'), cause));
  }
});
