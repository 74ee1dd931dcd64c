import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { locate } from '../../core/anchors/locate';
import type { Verdict } from '../../core/reconcile/verdict';
import type { FileFact } from '../../formats/reading';
import type { Database } from '../../store/database';
import { repeatsOf } from '../../store/index/candidates';
import { memoryRow } from '../../store/tables/memories';
import { getRow, keyOf, type MemoryRow, type PassageRow } from '../../store/tables/rows';
import type { Outcome } from '../background/short-writes';
import { dropPassages } from '../capture/retire';
import type { Recorder } from '../history/recorder';
import { apply } from '../observe/apply';
import { decide, findCandidates, rulingOn } from '../observe/decide';
import type { NewFact } from '../observe/fact';
import { clearAnsweredFlags, flagContradictions, supportersOf } from '../observe/relations';
import { anchorFor, type SourceFile } from './sources';

// What one row of a file of facts does to the store when it is added, reworded or removed.

export interface PlacedFact extends FileFact {
  domain: string;
  source: SourceFile;
  key: Omit<PassageRow, 'memory'>;
}

const ACTIONS = { CREATED: 'created', SKIPPED: 'skipped', MERGED: 'merged' } as const;

/** `twin` is the same row in another file. */
export function addFact(recorder: Recorder, fact: PlacedFact, twin?: PassageRow): Outcome[] {
  const { db } = recorder;
  const { line, content, key } = fact;
  const current = (passage?: PassageRow): PassageRow | undefined =>
    passage && getRow(db, 'passages', keyOf('passages', passage));
  const twinned = memoryRow(db, current(twin)?.memory ?? '');
  // The same words in the rule file of another folder are another rule.
  const isTwin = !twinned || twinned.paths.length === 0 || holdsInSameFiles(twinned, fact);
  const known = current({ ...key, memory: null }) ?? current(isTwin ? twin : undefined) ?? sameEvent(recorder, fact);
  if (known) {
    link(recorder, fact, known.memory);
    return [{ action: 'skipped', line, content }];
  }
  const statement = newFactOf(fact);
  const others = findCandidates(db, statement).filter((memory) => isComparable(db, fact, memory));
  const { action, id, contradictions } = apply(
    recorder,
    statement,
    amongSiblings(db, fact, decide(db, statement, others)),
  );
  link(recorder, fact, id);
  return [{ action: ACTIONS[action], line, content, flagged: contradictions.length > 0 }];
}

function newFactOf({ content, type, domain, createdAt, heading, paths, private: isPrivate }: PlacedFact): NewFact {
  const said = { content, type, domain, createdAt, heading, paths, private: isPrivate };
  return { ...said, flagOnly: true, direct: false, confirmed: true, origin: 'import' };
}

function holdsInSameFiles({ paths }: MemoryRow, fact: PlacedFact): boolean {
  return paths.join('\n') === (fact.paths ?? []).join('\n');
}

/** Rules for different files, or under different headings of one file, are meant to stand together. */
function isComparable(db: Database, fact: PlacedFact, memory: MemoryRow): boolean {
  if (!holdsInSameFiles(memory, fact)) return memory.direct && memory.paths.length === 0;
  return memory.heading === (fact.heading ?? null) || !isSibling(db, fact, memory.id);
}

/**
 * The rows of a rule file were put side by side on purpose, and a shared lead-in makes them look more alike than they
 * are. So one replaces another only if it holds it whole, and is never flagged against it.
 */
function amongSiblings(db: Database, fact: PlacedFact, verdict: Verdict): Verdict {
  const { action, matchId } = verdict;
  const contradictions = verdict.contradictions.filter(({ id }) => !isSibling(db, fact, id));
  const match = action === 'MERGED' && matchId && memoryRow(db, matchId);
  const saysLess = match && isSibling(db, fact, match.id) && !fact.content.includes(match.content.replace(/\.$/, ''));
  // A merge would also narrow a memory to this file's paths, or hide it with a private file's rules.
  const standsApart = match && (saysLess || !holdsInSameFiles(match, fact) || match.private !== Boolean(fact.private));
  return { ...verdict, contradictions, ...(standsApart && { action: 'CREATED', matchId: null, similarity: null }) };
}

function isSibling(db: Database, { source, key }: PlacedFact, id: string): boolean {
  return source.text !== null && supportersOf(db, id).some(({ document }) => document === key.document);
}

/** Events are never reconciled, but one that comes back word for word from an export is the same event. */
function sameEvent({ db }: Recorder, fact: PlacedFact): Pick<PassageRow, 'memory'> | undefined {
  const same =
    fact.type === 'episodic' ? repeatsOf(db, fact).find(({ content }) => content === fact.content) : undefined;
  return same && { memory: same.id };
}

/** Gives the memory its new text, if it is this file's alone. Otherwise the old row goes and the new one comes. */
export function rewordFact(recorder: Recorder, fact: PlacedFact, old: PassageRow): Outcome[] {
  const { db } = recorder;
  const { line, content, type, domain, heading = null, paths = [] } = fact;
  const memory = memoryRow(db, getRow(db, 'passages', keyOf('passages', old))?.memory ?? '');
  const isOwn = memory?.status === 'active' && !memory.direct && supportersOf(db, memory.id).length === 1;
  if (!isOwn || rulingOn(db, { content, type, domain, replaces: [memory.id] }).action !== 'CREATED') {
    return [...dropFact(recorder, old, fact.source), ...addFact(recorder, fact)];
  }
  const anchor = memory.anchor && !memory.anchor.imported ? memory.anchor : anchorFor(fact, fact.source);
  const row = recorder.update(memory.id, {
    content,
    type,
    domain,
    heading,
    paths,
    anchor,
    revision: memory.revision + 1,
  });
  recorder.remove('passages', keyOf('passages', old));
  recorder.put('passages', { ...fact.key, memory: row.id });
  clearAnsweredFlags(recorder, row);
  return [
    {
      action: 'merged',
      line,
      content,
      flagged: flagContradictions(recorder, row, ({ id }) => !isSibling(db, fact, id)).length > 0,
    },
  ];
}

export function dropFact(recorder: Recorder, passage: PassageRow, source: SourceFile): Outcome[] {
  const { db } = recorder;
  const { retired } = dropPassages(recorder, [passage]);
  const survivor = memoryRow(db, passage.memory ?? '');
  if (survivor?.status === 'active' && survivor.anchor?.imported && survivor.anchor.path === source.path) {
    recorder.update(survivor.id, { anchor: null });
  }
  return retired.map((id) => ({ action: 'retired', line: null, content: memoryRow(db, id)!.content }));
}

function link(recorder: Recorder, fact: PlacedFact, id: string | null): void {
  recorder.put('passages', { ...fact.key, memory: id });
  const memory = memoryRow(recorder.db, id ?? '');
  if (memory?.status !== 'active' || !needsAnchor(recorder, memory, fact.source)) return;
  // Where the text stands is no news about the memory, so its `updatedAt` stays.
  recorder.put('memories', { ...memory, anchor: anchorFor(fact, fact.source) });
}

/** An anchor on code is never displaced, and one in another rule file only when that file has gone. */
function needsAnchor({ soul }: Recorder, { anchor }: MemoryRow, { path, text }: SourceFile): boolean {
  if (path === null || text === null) return false;
  if (!anchor?.imported) return !anchor;
  return anchor.path === path ? !locate(anchor, text) : !existsSync(join(soul.project()!.root, anchor.path));
}
