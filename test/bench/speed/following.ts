// `npm run bench:following`: `soul context` with 50 rule files that have not changed, beside the same with none.
import { Sandbox } from '../../support/soul';
import { facts } from './facts';
import { msOf, summary } from './timing';

const FILES = 50;
const RULES = 30;
const FOLDERS = 500;
const RUNS = 25;

const LAYOUTS = {
  'No rule files': null,
  'One in the root, and one in each of 49 packages': (i: number) =>
    i === 0 ? 'AGENTS.md' : `packages/p${i}/AGENTS.md`,
  'All 50 for the whole project': (i: number) => `.claude/rules/r${i}.md`,
};

async function main() {
  const boxes = Object.values(LAYOUTS).map((pathOf) => {
    const box = new Sandbox();
    for (let i = 0; i < FOLDERS; i++) box.write(`packages/p${i % FILES}/src${i}/index.ts`, '');
    box.run(['observe', '--batch', '-'], {
      input: facts(100, 1)
        .map((content) => JSON.stringify({ content }))
        .join('\n'),
    });
    if (!pathOf) return box;
    for (let i = 0; i < FILES; i++)
      box.write(
        pathOf(i),
        `## Rules\n\n${facts(RULES, 100 + i)
          .map((rule) => `- ${rule}\n`)
          .join('')}`,
      );
    box.json(['follow']);
    return box;
  });
  try {
    const times: number[][] = boxes.map(() => []);
    for (let run = 0; run < RUNS; run++)
      for (const [i, box] of boxes.entries()) times[i].push(await msOf(() => box.json(['context'])));
    const medians = times.map((each) => summary(each).median);
    Object.keys(LAYOUTS).forEach((name, i) =>
      console.log(`| ${name} | ${medians[i].toFixed(0)} ms | ${(medians[i] / medians[0]).toFixed(2)}× |`),
    );
  } finally {
    for (const box of boxes) box.remove();
  }
}

void main();
