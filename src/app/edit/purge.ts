import { parseInput } from '../../core/inputs';
import { SoulError } from '../../core/errors';
import { stepsOf } from '../../store/tables/changes';
import { purgedIds } from '../../store/tables/purge-rows';
import { explainingIo } from '../../store/files';
import type { BackedUpStore } from '../../store/recovery/backed-up-store';
import { predecessorsOf } from '../../store/tables/memories';
import { readableRegistration } from '../../store/projects/registry';
import { getRow, select } from '../../store/tables/rows';
import { purgeFiles } from '../../store/recovery/purge-files';
import { newChangeId } from '../history/recorder';
import { idInput, tryLocate } from '../catalog/catalog';
import type { Soul } from '../session';

export interface PurgeResult {
  /** The memory, and those that had been merged into it. */
  ids: string[];
  /** Damaged files that held it, and could not be rewritten without it. */
  deletedFiles: string[];
  /** Other memories that hold its text, such as the episode in which it was said. They are the user's to purge. */
  quotedBy: string[];
}

/** Erases a memory from every file that Soul keeps, for good. One that was cut short is finished by running it again. */
export function purge(soul: Soul, input: unknown): PurgeResult {
  const { id: prefix } = parseInput(idInput, input);
  const stores = new Map<string, BackedUpStore>();
  for (const owner of soul.scopes.flatMap((scope) => soul.ownerOf(scope) ?? [])) {
    const store = soul.storeOf(owner);
    if (store) stores.set(owner.id, store);
  }
  const erased = [...stores.values()].flatMap((store) => store.read(purgedIds));
  const id = tryLocate(soul, prefix)?.row.id ?? erased.find((each) => each.startsWith(prefix));
  if (!id) throw new SoulError('not-found', `No memory has the id ${prefix}.`);

  const ids = gather(soul, id, stores);
  const quotedBy = quoting([...stores.values()], ids);
  const changeId = newChangeId();
  const holders = [...stores].filter(([, store]) =>
    store.read((db) => ids.some((each) => getRow(db, 'memories', [each])) || purgedIds(db).includes(id)),
  );
  // The stores of other projects come first: the way to them is in the history that is about to go.
  const deletedFiles = holders.reverse().flatMap(([owner, kept]) => {
    kept.write((tx) => {
      const held = ids.filter((each) => getRow(tx.db, 'memories', [each]));
      if (held.length === 0) return;
      tx.erase(held);
      const at = new Date().toISOString();
      const blank = { project: null, memory: null, undoes: null, undoneBy: null, copied: false };
      tx.put('changes', { id: changeId, kind: 'purged', at, ...soul.actor, reason: id, ...blank });
    });
    const place = { home: soul.places.home, id: owner };
    // All that was ever purged is scrubbed, which finishes any purge that was cut short.
    const all = kept.read(purgedIds);
    return explainingIo(`finish purging ${id} (run it again)`, () => purgeFiles(soul.format, kept.store, place, all));
  });
  return { ids, deletedFiles, quotedBy };
}

export function quotedWarning(ids: string[]): string {
  const more = ids.length > 10 ? ` and ${ids.length - 10} more` : '';
  return `Its text also stands in other memories, which a purge leaves: ${ids.slice(0, 10).join(', ')}${more}.`;
}

function quoting(stores: BackedUpStore[], ids: string[]): string[] {
  const texts = stores
    .flatMap((store) => store.read((db) => ids.flatMap((id) => getRow(db, 'memories', [id])?.content ?? [])))
    .map((text) => text.replace(/(?<=.)[.!]$/, ''));
  const words = "lower(content || coalesce(anchor ->> 'text', '') || coalesce(decision, ''))";
  const holding = `WHERE EXISTS (SELECT 1 FROM json_each(?) WHERE instr(${words}, lower(value)))`;
  const rows = stores.flatMap((store) => store.read((db) => select(db, 'memories', holding, JSON.stringify(texts))));
  return [...new Set(rows.map(({ id }) => id))].filter((id) => !ids.includes(id));
}

/** The memory and those merged into it. Adds to `stores` each project that one of them has passed through. */
function gather(soul: Soul, id: string, stores: Map<string, BackedUpStore>): string[] {
  const ids = new Set([id]);
  // A set's loop also visits what is added to it on the way, and so does a map's.
  for (const each of ids) {
    for (const store of stores.values()) {
      store.read((db) => {
        for (const earlier of predecessorsOf(db, each, { mergedOnly: true })) ids.add(earlier.id);
        for (const { change } of stepsOf(db, 'memories', each)) {
          const mayHaveLeft = change.kind === 'moved' && change.project && /^[0-9a-f]{12}$/.test(change.project);
          const owner = mayHaveLeft ? readableRegistration(soul.places.home, change.project!) : null;
          const other = owner && !stores.has(owner.id) && soul.storeOf(owner);
          if (owner && other) stores.set(owner.id, other);
        }
      });
    }
  }
  return [...ids];
}
