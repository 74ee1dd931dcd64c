// `npm run bench:meaning [-- <size>]`: what the models cost, beside one bare run of the embedder.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { NEAR } from '../../../src/core/reconcile/by-meaning';
import { Models } from '../../../src/meaning/client';
import { VectorFile } from '../../../src/meaning/vectors';
import { stopHelper } from '../../meaning/support';
import { Sandbox } from '../../support/soul';
import { facts, queries } from './facts';
import { soulServer } from './servers';
import { msOf, summary, timeEach } from './timing';

const CALLS = 150;
const ONE_SHOTS = 25;
const VECTORS = 100_000;

const median = (times: number[]) => summary(times).median;

/** Each call is followed by a bare run on a text of the same kind, so that both meet the same machine. */
async function besideEmbedder(
  models: Models,
  texts: string[],
  bare: string[],
  call: (text: string) => Promise<unknown>,
) {
  const [own, embedder]: number[][] = [[], []];
  for (const [i, text] of texts.entries()) {
    own.push(await msOf(() => call(text)));
    embedder.push(await msOf(() => models.embed([bare[i]])));
  }
  const [soul, run] = [own, embedder].map((times) => median(times.slice(times.length / 5)));
  return `${soul.toFixed(1)} ms against ${run.toFixed(1)} ms: ${(soul / run).toFixed(2)}×`;
}

async function oneShots(box: Sandbox, command: string, texts: string[]) {
  const [on, off]: number[][] = [[], []];
  for (let i = 0; i < texts.length; i += 2) {
    off.push(await msOf(() => box.json([command, texts[i]], { env: { SOUL_MEANING: 'off' } })));
    box.json(['index']);
    on.push(await msOf(() => box.json([command, texts[i + 1]])));
  }
  return `${median(on).toFixed(0)} ms against ${median(off).toFixed(0)} ms: ${(median(on) / median(off)).toFixed(2)}×`;
}

/** The facts to which no stored memory is near enough for the judge to be asked. */
async function withNoNeighbour(box: Sandbox, models: Models, texts: string[]) {
  const [store] = fs.readdirSync(path.join(box.home, 'vectors'));
  const file = new VectorFile(box.home, store);
  const vectors = await models.embed(texts);
  const alone = texts.filter((_, i) => file.nearest(vectors[i], 1)[0].similarity < NEAR);
  assert.ok(alone.length >= 20, `Only ${alone.length} facts have no neighbour.`);
  return alone.slice(0, CALLS);
}

async function searchOfMany(box: Sandbox, models: Models) {
  const seeds = await models.embed(facts(200, 7));
  const file = new VectorFile(box.home, 'many');
  for (let start = 0; start < VECTORS; start += seeds.length) {
    const turn = start / seeds.length;
    file.add(
      seeds.map((seed, i) => ({ key: start + i, vector: seed.map((_, at) => seed[(at + turn) % seed.length]) })),
    );
  }
  return median(await timeEach(seeds, (vector) => file.nearest(vector, 12)));
}

async function main() {
  const size = Number(process.argv[2] ?? 10_000);
  const box = new Sandbox();
  const models = new Models(box.home);
  try {
    const stored = facts(size, 1);
    const input = stored.map((content) => JSON.stringify({ content, dedup: false })).join('\n');
    assert.equal(box.run(['observe', '--batch', '-'], { input }).status, 0);
    const asked = queries(stored, CALLS).map(({ query }) => query);

    const byWords = await soulServer(box);
    for (const query of asked) await byWords.search(query);
    for (const fact of facts(CALLS, 5)) await byWords.write(fact);
    const peakByWords = await byWords.close();

    delete box.env.SOUL_MEANING;
    const indexing = await msOf(() => box.json(['index']));
    const alone = await withNoNeighbour(box, models, facts(1500, 6));
    const server = await soulServer(box);
    const rows = {
      Recall: await besideEmbedder(models, asked, facts(CALLS, 3), server.search),
      'Observe, with no near neighbour': await besideEmbedder(models, alone, facts(CALLS, 3), server.write),
      'Observe, of any fact': await besideEmbedder(models, facts(CALLS, 2), facts(CALLS, 3), server.write),
      "The server's peak memory": `${(await server.close()).toFixed(0)} MB against ${peakByWords.toFixed(0)} MB by words`,
      'One-shot `soul recall`': await oneShots(box, 'recall', asked.slice(0, 2 * ONE_SHOTS)),
      'One-shot `soul observe`': await oneShots(box, 'observe', facts(2 * ONE_SHOTS, 4)),
      'Searching 100,000 vectors': `${(await searchOfMany(box, models)).toFixed(1)} ms`,
      '`soul index` of all': `${(indexing / 1000).toFixed(0)} s`,
      "The helper's peak memory": `${((await models.state())['peakMemoryBytes'] / 2 ** 20).toFixed(0)} MB`,
    };
    for (const row of [
      [`With ${size.toLocaleString('en')} memories`, 'Median'],
      ['---', '---'],
      ...Object.entries(rows),
    ])
      console.log(`| ${row.join(' | ')} |`);
  } finally {
    await stopHelper(box.home);
    box.remove();
  }
}

void main();
