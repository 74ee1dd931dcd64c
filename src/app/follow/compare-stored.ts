// Which stored memories repeat or contradict a rule. It is worked out here and never stored, so a memory that a rule
// stood in for is back as soon as the rule's line goes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ruleFileKind } from '../../formats/rules/kind';
import { pathInProject } from '../../repository/project-files';
import { Database } from '../../store/database';
import { importedPaths, onlyImportedFrom, versionsOfLasting } from '../../store/followed/stored';
import { lastRow } from '../../store/index/candidates';
import { listRows, memoryRow } from '../../store/tables/memories';
import type { MemoryRow } from '../../store/tables/rows';
import { decide, findCandidates, type Ruling } from '../observe/decide';
import type { NewFact } from '../observe/fact';
import type { Followed } from './notes';
import type { News } from './read-files';

/** Of the stored memories that share words with a new rule, so many are compared again. */
const CANDIDATES = 5;

/** What a fact is to the rules that are served. */
export function rulingOnRules(followed: Followed, fact: NewFact): Ruling & { known: MemoryRow[] } {
  const onRequest = new Set(followed.note('files')?.flatMap(({ path, onRequest }) => (onRequest ? path : [])));
  const candidates = findCandidates(followed.db, fact).filter(({ anchor }) => !onRequest.has(anchor!.path));
  const known = candidates.filter(({ id }) => !followed.isRepeat(id));
  // A rule's type is only the reader's guess.
  const alike = known.map((rule) => ({ ...rule, type: fact.type }));
  return { ...decide(followed.db, { ...fact, confirmed: true }, fact.type === 'episodic' ? [] : alike), known };
}

/** A memory on code says where, which the rule does not. */
export function isServedByRule(fact: NewFact, { action, outdated }: Ruling): boolean {
  return action === 'SKIPPED' && !outdated && (!fact.anchor || fact.anchor.imported === true);
}

/** Compares the memories that are new or changed, and those that new rules may bear on. */
export function compareStored(followed: Followed, store: Database, root: string, news: News | null): void {
  const compared = versionsOfLasting(store);
  if (!news && compared === followed.note('compared')) return;
  const [before, now] = [new Set(followed.note('compared')?.split(',')), new Set(compared.split(','))];
  const idOf = (version: string): string => version.slice(0, 12);
  for (const version of before) if (!now.has(version)) followed.unpair(idOf(version));

  const changed = [...now].filter((version) => version && !before.has(version)).map(idOf);
  // It is quicker to look up the few memories like each rule than the rules like each of very many memories.
  const isMany = changed.length > CANDIDATES * lastRow(followed.db);
  const rules = isMany ? listRows(followed.db, {}) : changed.length === now.size ? [] : (news?.added ?? []);
  const nearRules = rules.flatMap((rule) =>
    findCandidates(store, rule)
      .slice(0, CANDIDATES)
      .map(({ id }) => id),
  );

  const copies = copiesOfFiles(followed, store, root);
  const wereCopies = (followed.note('copies') ?? []).filter((id) => !copies.has(id));
  for (const id of new Set([...(isMany ? [] : changed), ...nearRules, ...(news?.uncovered ?? []), ...wereCopies])) {
    const memory = memoryRow(store, id);
    if (memory?.status !== 'active' || copies.has(id)) continue;
    followed.unpair(id);
    const ruling = rulingOnRules(followed, memory);
    if (isServedByRule(memory, ruling)) followed.pair({ one: id, other: ruling.matchId!, reason: null });
    else for (const { id: rule, reason } of ruling.contradictions) followed.pair({ one: id, other: rule, reason });
  }
  followed.setNote('copies', [...copies]);
  followed.setNote('compared', compared);
}

/** A file that was imported shows as it now is, and one that has gone shows no more. What a person restated stays. */
function copiesOfFiles(followed: Followed, store: Database, root: string): Set<string> {
  const paths = new Set(followed.note('files')?.map(({ path }) => path));
  const replaced = importedPaths(store).filter(
    (path) =>
      paths.has(path) ||
      (ruleFileKind(path) && (!existsSync(join(root, path)) || paths.has(pathInProject(root, join(root, path))!))),
  );
  return new Set(onlyImportedFrom(store, replaced));
}
