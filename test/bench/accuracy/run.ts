// `npm run bench:accuracy [-- <folders or files>] [--misses] [--words]`: scores the built command on labelled files,
// with the models or, with --words, without them.
import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { stopHelper } from '../../meaning/support';
import { Sandbox } from '../../support/soul';
import { pairs } from './pairs';
import { recall } from './recall';
import { stream } from './stream';
import { readRows, type Scores } from './suite';

/** A file named `<anything>.<kind>.jsonl` is scored by the suite of that kind. */
const SUITES = { pairs, stream, recall };

const suiteFor = (file: string) => Object.entries(SUITES).find(([kind]) => file.endsWith(`.${kind}.jsonl`))?.[1];

function filesAt(given: string) {
  const place = path.resolve(process.env.INIT_CWD ?? '.', given);
  if (!existsSync(place)) throw new Error(`${place} does not exist.`);
  const files = statSync(place).isDirectory() ? readdirSync(place).map((name) => path.join(place, name)) : [place];
  const endings = Object.keys(SUITES).map((kind) => `*.${kind}.jsonl`);
  if (!files.some(suiteFor)) throw new Error(`${place} has no file named ${endings.join(' or ')}.`);
  return files.filter(suiteFor).sort();
}

function describe({ shares }: Scores) {
  return Object.entries(shares)
    .flatMap(([name, [part, whole]]) => (whole > 0 ? `${name} ${((100 * part) / whole).toFixed(1)}%` : []))
    .join(', ');
}

async function main() {
  const { values, positionals } = parseArgs({
    options: { misses: { type: 'boolean' }, words: { type: 'boolean' } },
    allowPositionals: true,
  });
  for (const file of (positionals.length > 0 ? positionals : [path.join(__dirname, 'cases')]).flatMap(filesAt)) {
    const box = new Sandbox();
    if (!values.words) delete box.env.SOUL_MEANING;
    try {
      const rows = readRows(file);
      const scores = await suiteFor(file)!(rows, box);
      if (values.misses) for (const miss of scores.misses) console.log(JSON.stringify(miss));
      console.log(`${path.basename(file)} (${rows.length} rows): ${describe(scores)}`);
    } finally {
      await stopHelper(box.home);
      box.remove();
    }
  }
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
