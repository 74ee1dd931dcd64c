// A process that writes until it is killed, and notes each write in a file once Soul has acknowledged it.
import fs from 'node:fs';
import { observe } from '../../src/app/observe/observe';
import { openSoul } from '../../src/app/session';
import { Log } from '../../src/store/log/log';

const [folder, name, acknowledged, flaw] = process.argv.slice(2);

if (flaw === 'never-checks-who-won') {
  const claim = Log.prototype.claim;
  Log.prototype.claim = function (body) {
    return claim.call(this, body) || !body.seal;
  };
}

async function write() {
  const soul = await openSoul({ folder, origin: 'cli' });
  for (let count = 1; ; count++) {
    const content = `write ${count} of ${name}`;
    observe(soul, { content, dedup: false });
    fs.appendFileSync(acknowledged, `\n${content}.\n`);
    if (count % 15 === 0) soul.rest();
    await new Promise((resolve) => setTimeout(resolve, count % 3));
  }
}

void write();
