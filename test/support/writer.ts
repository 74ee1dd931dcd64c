// A process that writes until it is killed, and notes each write in a file once Soul has acknowledged it.
import fs from 'node:fs';
import { openSoul } from '../../src/app/session';
import { SoulError } from '../../src/core/errors';
import { Log } from '../../src/store/log/log';
import { observe } from './soul';

const [folder, name, acknowledged, habit] = process.argv.slice(2);
/** Like a busy server: it never rests, and outlives a write that is refused. */
const carriesOn = habit === 'carries-on';

if (habit === 'never-checks-who-won') {
  const claim = Log.prototype.claim;
  Log.prototype.claim = function (body) {
    return claim.call(this, body) || !body.seal;
  };
}

async function write() {
  const soul = await openSoul({ folder, origin: 'cli' });
  for (let count = 1; ; count++) {
    const content = `write ${count} of ${name}`;
    try {
      observe(soul, { content, dedup: false });
      fs.appendFileSync(acknowledged, `\n${content}.\n`);
    } catch (error) {
      if (!carriesOn || !(error instanceof SoulError)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    if (count % 15 === 0 && !carriesOn) soul.rest();
    await new Promise((resolve) => setTimeout(resolve, count % 3));
  }
}

void write();
