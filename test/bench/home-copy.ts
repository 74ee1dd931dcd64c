// `npx tsx test/bench/home-copy.ts`: what it costs a write to keep the home's copy up. docs/storage.md has the figures.
import { observe, Sandbox } from '../support/soul';
import { facts } from './speed/facts';

const WRITES = 2000;

async function main() {
  const box = new Sandbox();
  try {
    const souls = [await box.open({ folder: box.mkdir('with') }), await box.open({ folder: box.mkdir('without') })];
    for (const soul of souls) observe(soul, { content: 'The first fact' });
    const nothing = () => null;
    Object.assign(souls[1].storeOf(souls[1].ownerOf('project')), {
      afterWrite: nothing,
      afterSeal: nothing,
      acknowledged: nothing,
      copiesOutgrewBackup: nothing,
    });

    const times: number[][] = [[], []];
    for (const [i, content] of facts(WRITES, 1).entries()) {
      // Whichever goes second finds the fact's words in the caches, so they take turns.
      for (const side of i % 2 ? [0, 1] : [1, 0]) {
        const start = performance.now();
        observe(souls[side], { content });
        times[side].push(performance.now() - start);
        await Promise.resolve();
      }
    }
    const figures = {
      median: (list: number[]) => [...list].sort((one, other) => one - other)[list.length >> 1],
      mean: (list: number[]) => list.reduce((sum, time) => sum + time) / list.length,
    };
    for (const [name, figure] of Object.entries(figures)) {
      const [copied, bare] = times.map(figure);
      console.log(
        `${name}: ${copied.toFixed(2)} ms with, ${bare.toFixed(2)} ms without, ${(copied / bare).toFixed(2)}×`,
      );
    }
  } finally {
    box.remove();
  }
}

void main();
