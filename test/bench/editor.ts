// `npm run bench:editor [-- <memories>]`: how long a person waits in a real window, from the action to the page's answer.
import path from 'node:path';
import { Journey, uninstall } from '../support/editor/journey';
import { OUT, packageExtension } from '../support/editor/project';
import { portsDocument } from '../support/ports';
import { facts, queries } from './speed/facts';

const SIZE = Number(process.argv[2] ?? 10_000);
const RUNS = 9;

const stored = facts(SIZE, 1);
const ui = new Journey({
  files: { 'ports.md': portsDocument(20_000) },
  prepare: (ui) => ui.seed(stored.map((content) => ({ content, dedup: false }))),
});

/** Watched from inside the page, on every frame, because a locator looks ever less often. */
async function shown(selector: string, text: string) {
  const found = ([selector, text]: string[]) =>
    [...document.querySelectorAll(selector)].some((element) => element.textContent?.includes(text));
  await ui.page.waitForFunction(found, [selector, text]);
}

/** `start` gives the step to wait for once its action is made. */
async function measure(name: string, start: (run: number) => Promise<() => Promise<unknown>>, end?: () => unknown) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const wait = await start(run);
    const began = performance.now();
    await wait();
    times.push(Math.round(performance.now() - began));
    await end?.();
  }
  times.sort((one, other) => one - other);
  console.log(`| ${name} | ${times[RUNS >> 1]} ms | ${times.at(-1)} ms |`);
}

async function main() {
  process.env.SOUL_TEST_VSIX = packageExtension(path.join(OUT, 'bench.vsix'));
  await ui.open();
  console.log(`| With ${SIZE.toLocaleString('en')} memories | Median of ${RUNS} | Slowest |\n| --- | --- | --- |`);

  const fresh = facts(2 * RUNS, 2);
  const openBox = async () => {
    await ui.command('Soul: Observe');
    await ui.prompt('Soul: Observe');
  };
  const preview = async (run: number) => {
    await openBox();
    await ui.input.fill(stored[run]);
    return () => shown('.quick-input-message', 'Already known');
  };
  await measure('From a keystroke to the preview', preview);

  const previewDuring = (name: string, command: string, title: RegExp, prompt?: string) => {
    const progress = ui.toast(title);
    const start = async (run: number) => {
      await ui.command(command);
      if (prompt) await ui.prompt(prompt).then(() => ui.page.keyboard.press('Enter'));
      await progress.waitFor();
      return preview(run);
    };
    return measure(`The same, while ${name} runs`, start, async () => {
      await ui.press(progress, 'Cancel');
      await progress.waitFor({ state: 'detached' });
    });
  };
  await previewDuring('Tidy', 'Soul: Tidy Memories', /Comparing memories/);
  await ui.openFile('ports.md');
  await previewDuring('Retain Document', 'Soul: Retain Document', /Retaining.* of /, 'new facts');

  const searches = queries(stored, RUNS);
  await measure('From a keystroke to the search results', async (run) => {
    await ui.command('Soul: Search');
    await ui.prompt('Soul: Search');
    await ui.input.fill(searches[run].query);
    return () => shown('.quick-input-list .label-name', searches[run].fact.slice(0, 40));
  });
  await measure('From Enter to the row', async (run) => {
    await openBox();
    await ui.input.fill(fresh[run]);
    await ui.input.press('Enter');
    return () => shown('.sidebar .label-name', fresh[run]);
  });
  await measure('From a write in another process to the row', async (run) => {
    await ui.soul('observe', fresh[RUNS + run]);
    return () => shown('.sidebar .label-name', fresh[RUNS + run]);
  });

  await ui.command('Developer: Show Running Extensions');
  const entry = ui.page.locator('.runtime-extensions-editor .monaco-list-row', { hasText: 'Soul' });
  console.log(`\n${await entry.locator('.activation-time').textContent()}`);
}

void main().finally(() => ui.close().then(uninstall));
