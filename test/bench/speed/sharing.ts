// `npm run bench:sharing`: the CPU time of `soul context` with 1,000 shared files that have not changed, beside the
// same memories in the store.
import fs from 'node:fs';
import path from 'node:path';
import { Sandbox } from '../../support/soul';
import { facts } from './facts';
import { summary } from './timing';

const MEMORIES = 1000;
const RUNS = 15;

function cpuOf(box: Sandbox, args: string[]): number {
  const file = path.join(box.root, 'cpu');
  const preload = JSON.stringify(path.join(__dirname, 'report-cpu.js'));
  box.json(args, { env: { CPU_FILE: file, NODE_OPTIONS: `--require ${preload}` } });
  return Number(fs.readFileSync(file, 'utf8'));
}

const boxes = {
  Stored: new Sandbox(),
  'Shared, in a new clone': new Sandbox(),
  'Shared from this store': new Sandbox(),
};
const [stored, clone, author] = Object.values(boxes);
try {
  const input = facts(MEMORIES, 1)
    .map((content) => JSON.stringify({ content, dedup: false }))
    .join('\n');
  for (const box of [stored, author]) box.run(['observe', '--batch', '-'], { input });
  author.json(['share', ...author.json(['list']).map(({ id }: { id: string }) => id)]);
  fs.cpSync(path.join(author.folder, '.soul'), path.join(clone.folder, '.soul'), { recursive: true });
  console.log(`The first read of ${MEMORIES} files: ${cpuOf(clone, ['context']).toFixed(0)} ms`);

  const times: number[][] = [[], [], []];
  for (let run = 0; run < RUNS; run++)
    for (const [i, box] of Object.values(boxes).entries()) times[i].push(cpuOf(box, ['context']));
  const medians = times.map((each) => summary(each).median);
  Object.keys(boxes).forEach((name, i) =>
    console.log(`| ${name} | ${medians[i].toFixed(0)} ms | ${(medians[i] / medians[0]).toFixed(2)}× |`),
  );
} finally {
  for (const box of Object.values(boxes)) box.remove();
}
