// `npm run bench:extraction [-- --misses]`: how the rules do on invented sentences, and how a retain's time grows.
import { retain } from '../../../src/app/capture/retain';
import { Sandbox } from '../../support/soul';
import { measure, readSentences } from './measure';

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function accuracy() {
  for (const file of ['held-out.txt', 'tuning.txt']) {
    const { facts, noise, precision, recall, typed, misses } = measure(file);
    console.log(
      `${file}: ${facts} facts, ${noise} noise. Stored that is a fact ${percent(precision)}, ` +
        `facts stored ${percent(recall)}, of the right type ${percent(typed)}`,
    );
    if (process.argv.includes('--misses'))
      for (const { label, got, text } of misses) console.log(`  ${label} → ${got}: ${text}`);
  }
}

/** Turns of talk that never repeat, with a new fact in every tenth. */
function transcript(length: number) {
  const noise = readSentences('tuning.txt').filter(({ label }) => label === 'noise');
  let text = '';
  for (let n = 0; text.length < length - 1000; n++) {
    const said = n % 10 === 0 ? `The svc_${n} service listens on port ${n}.` : `(${n}) ${noise[n % noise.length].text}`;
    text += `User: ${said}\nAssistant: I looked at that, and made the change in module ${n}. The tests pass.\n`;
  }
  return text;
}

async function timeOfRetain(length: number) {
  const box = new Sandbox();
  try {
    const soul = await box.open();
    await retain(soul, { content: 'We use pnpm.' });
    const content = transcript(length);
    const started = performance.now();
    const { results } = await retain(soul, { content });
    return `${length / 1000} kB, ${results.length} facts: ${Math.round(performance.now() - started)} ms`;
  } finally {
    box.remove();
  }
}

async function growth() {
  await timeOfRetain(200_000);
  for (const length of [20_000, 200_000, 2_000_000]) console.log(await timeOfRetain(length));
}

accuracy();
void growth();
