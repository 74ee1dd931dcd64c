import assert from 'node:assert/strict';
import { edit } from '../../src/app/edit/edit';
import { forget } from '../../src/app/edit/forget';
import { purge } from '../../src/app/edit/purge';
import { observeTogether } from '../../src/app/observe/observe';
import { listMemories } from '../../src/app/recall/list';
import type { Soul } from '../../src/app/session';
import type { Shelf } from '../../src/store/index/long-lists';
import { postingsOf, rowOf } from '../../src/store/index/postings';
import { seeded } from '../support/seeded';
import { observe, useSandbox } from '../support/soul';

const SHELVES: Shelf[] = [{}, { domain: 'a' }, { types: ['semantic'] }, { domain: 'b', types: ['semantic', 'social'] }];

describe("a common term's list in the index", () => {
  const here = useSandbox();

  it("names just the memories that hold it, through writes, rollbacks and another session's work", async () => {
    const random = seeded(8);
    const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
    const place = () => ({ domain: pick(['a', 'b']), type: pick(['semantic', 'semantic', 'social', 'procedural']) });
    const fact = () => ({ content: `kiln ${Math.floor(random() * 1e9)}`, dedup: false, ...place() });
    const someId = (soul: Soul) => pick(listMemories(soul, { limit: 20 })).id;
    const operations = [
      (soul: Soul) => observe(soul, fact()),
      (soul: Soul) => observeTogether(soul, Array.from({ length: 5 }, fact)),
      (soul: Soul) => observe(soul, fact(), { dryRun: true }),
      (soul: Soul) => edit(soul, { id: someId(soul), ...place() }),
      (soul: Soul) => forget(soul, { ids: [someId(soul)] }),
    ];
    const check = () =>
      here.soul.read('project', (db) => {
        const rows = db.all<{ n: number; domain: string; type: never }>(
          "SELECT n, domain, type FROM memories WHERE status = 'active' ORDER BY n",
        );
        for (const shelf of SHELVES) {
          const { domain, types } = shelf;
          const holders = rows.filter(
            (row) => (domain ?? row.domain) === row.domain && (types?.includes(row.type) ?? 1),
          );
          const listed = Array.from(postingsOf(db, 'kiln', shelf), rowOf).sort((one, other) => one - other);
          assert.deepEqual(
            listed,
            holders.map(({ n }) => n),
          );
        }
      });

    await observeTogether(here.soul, Array.from({ length: 1600 }, fact));
    const souls = [here.soul, await here.box.open()];
    for (let step = 0; step < 80; step++) {
      check();
      await pick(operations)(pick(souls));
    }
    purge(souls[1], { id: someId(souls[1]) });
    check();
  });
});
