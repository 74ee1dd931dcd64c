// Someone who used a sandboxed editor and a terminal outside it had two homes. This makes one of them.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { messageOf, SoulError } from '../../core/errors';
import { replaceFile } from '../../store/files';
import {
  adoptStore,
  closeEarlierHome,
  dropStore,
  inTurn,
  storesIn,
  waitingHomes,
} from '../../store/projects/earlier-homes';
import { findProject, type Project } from '../../store/projects/projects';
import { readableRegistration, type Registration } from '../../store/projects/registry';
import { Soul } from '../session';

/** What cannot be joined stays as it is, and is tried again the next time. */
export async function joinEarlierHomes(soul: Soul): Promise<void> {
  const { home } = soul.places;
  if (!fs.existsSync(join(home, 'earlier')) || waitingHomes(home).length === 0) return;
  await inTurn(home, async () => {
    for (const earlier of waitingHomes(home)) {
      try {
        for (const store of storesIn(earlier)) await joinStore(soul, earlier, store);
        closeEarlierHome(earlier, home);
      } catch (error) {
        soul.options.warn?.(`The memories in ${earlier} could not be joined with the others. ${messageOf(error)}`);
      }
    }
  });
}

async function joinStore(soul: Soul, earlier: string, store: Registration): Promise<void> {
  const { home } = soul.places;
  // A folder without git has another id in each home.
  const found = store.root !== null && fs.existsSync(store.root) ? findProject(home, store.root) : null;
  const ids = [store.id, ...(found?.id && found.root === store.root ? [found.id] : [])];
  const twin = ids.map((id) => readableRegistration(home, id)).find(Boolean);
  if (!twin) return adoptStore(earlier, home, store);
  if (twin.database === store.database) return dropStore(earlier, store, { keepsDatabase: true });

  const [{ exportMemories }, { importFile }] = await Promise.all([
    import('../transfer/export'),
    import('../transfer/import'),
  ]);
  const [from, to] = [sessionOn(soul, earlier, store), sessionOn(soul, home, twin)];
  const file = join(earlier, 'earlier-home.jsonl');
  try {
    // Its database was in a snap's revision that has been deleted, and its backups are what is left.
    const repaired = fs.existsSync(twin.database) ? null : (await import('./repair')).repair(to);
    for (const loss of repaired?.repair.lost ?? [])
      soul.options.warn?.(`A snap's update deleted ${twin.name}'s database. ${loss}`);
    // The general store has been joined first, so a project's export holds only its own memories.
    replaceFile(file, exportMemories(from, { all: true }).bytes);
    const { outcomes, problems } = await importFile(to, file, {});
    if (outcomes.length > 0 && problems[0]) throw new SoulError('refused', problems[0].message);
    to.finish();
  } finally {
    fs.rmSync(file, { force: true });
    for (const session of [from, to]) session.close();
  }
  dropStore(earlier, store, { keepsDatabase: false });
}

function sessionOn(soul: Soul, home: string, { id, name, root, origin }: Registration): Soul {
  const project: Project | undefined = root === null ? undefined : { id, name, root, origin, repository: null };
  const env = { ...soul.env, SOUL_HOME: home, SOUL_MEANING: 'off' };
  return new Soul(soul.format, { folder: root, project, origin: 'import', env, storage: null });
}
