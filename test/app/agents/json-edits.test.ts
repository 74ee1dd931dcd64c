import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parse, type ParseError } from 'jsonc-parser';
import { withoutValue, withValue } from '../../../src/app/agents/setup/json-edits';

const gap = fc.constantFrom('', ' ', '\n  ', '\r\n\t', ' // note\n', ' /* note, } */ ');
const member = fc.tuple(gap, fc.constantFrom('1', '"a, }"', '[1,2]', '{ "x": [] }'), gap);
const object = fc
  .tuple(fc.array(member, { minLength: 1, maxLength: 3 }), fc.boolean(), gap)
  .map(([members, comma, end]) => {
    const written = members.map(([before, value, after], i) => `${before}"k${i}": ${value}${after}`);
    return `{${written.join(',')}${comma ? ',' : ''}${end}}`;
  });

function valueOf(text: string) {
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  assert.deepEqual(errors, [], text);
  return value;
}

describe('edits of JSON with comments', () => {
  it('add a value, and give the very same text back when it is removed', () => {
    const holds = (text: string) => {
      const added = withValue(text, ['hooks', 'Start', 0], { command: 'soul' });
      assert.deepEqual(valueOf(added), { ...valueOf(text), hooks: { Start: [{ command: 'soul' }] } });
      assert.equal(withoutValue(added, ['hooks', 'Start', 0]), text);
    };
    fc.assert(fc.property(object, holds), { seed: 1, numRuns: 500 });
  });

  it('keep every comment when any value is removed', () => {
    const holds = (text: string, pick: number) => {
      const keys = Object.keys(valueOf(text));
      const { [keys[pick % keys.length]]: _, ...rest } = valueOf(text);
      const removed = withoutValue(text, [keys[pick % keys.length]]);
      assert.deepEqual(valueOf(removed), rest);
      assert.equal(removed.split('note').length, text.split('note').length);
    };
    fc.assert(fc.property(object, fc.nat(5), holds), { seed: 1, numRuns: 500 });
  });
});
