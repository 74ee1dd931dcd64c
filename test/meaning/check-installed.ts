// For .ci/packages: runs both models from the dist/ folder of an installed package, in that package's own helper.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Models } from '../../src/meaning/client';
import { cosine, stopHelper } from './support';

async function check(dist: string, home: string) {
  assert.match(fs.readFileSync(`${dist}/meaning/LICENSES.txt`, 'utf8'), /MIT License[^]*Apache License/);
  assert.match(fs.readFileSync(`${dist}/THIRD-PARTY-NOTICES.txt`, 'utf8'), /onnxruntime-web/);
  // A helper that is already running would answer in this package's place.
  await stopHelper(home);
  const models = new Models(home, dist);
  const pair: [string, string] = ['Ana owns the billing service', 'The billing service is owned by Ana'];
  try {
    const [first, second] = await models.embed(pair);
    assert.ok(cosine(first, second) > 0.8);
    const [judgement] = await models.judge([pair]);
    assert.ok(judgement.entailment > 0.9);
  } finally {
    await stopHelper(home);
  }
}

void check(process.argv[2], process.argv[3]);
