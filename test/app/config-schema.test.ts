import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { configFileWithSchema } from '../../src/app/upkeep/config-schema';
import { useSandbox } from '../support/soul';

describe('naming the schema in config.json', () => {
  const t = useSandbox();
  const named = (text: string) => {
    writeFileSync(configFileWithSchema(t.soul), text);
    return readFileSync(configFileWithSchema(t.soul), 'utf8');
  };

  it('keeps the settings, even those of a file whose JSON is broken', () => {
    const $schema = './config.schema.json';
    assert.deepEqual(JSON.parse(named('')), { $schema });
    assert.deepEqual(JSON.parse(named('{"model": {"name": "a"}}')), { $schema, model: { name: 'a' } });
    assert.match(named('{\n  "model": {"name": "a",,}\n'), /\$schema[^]*"name": "a",\s*,/);
    assert.equal(named('[1]'), '[1]');
  });
});
