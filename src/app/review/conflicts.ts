import { createHash } from 'node:crypto';
import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { idPrefix, oneOf, parseInput } from '../../core/inputs';
import type { Memory, Scope } from '../../core/memory';
import { memoryRow, openPairs } from '../../store/tables/memories';
import type { ConflictRow } from '../../store/tables/rows';
import { locate, memoriesBy } from '../catalog/catalog';
import { present } from '../catalog/present';
import { change } from '../history/recorder';
import { supersede } from '../observe/relations';
import type { Soul } from '../session';

const resolveInput = z.object({ id: idPrefix, keep: oneOf(['new', 'old', 'both']) });

/** Two active memories that may contradict each other. */
export interface Conflict {
  id: string;
  old: Memory;
  new: Memory;
  reason: string;
  at: string;
}

export interface Resolution extends Conflict {
  keep: 'new' | 'old' | 'both';
  changeId: string;
}

interface Pair extends ConflictRow {
  id: string;
  scope: Scope;
}

/** The pairs that await a person's review, newest first. */
export function listConflicts(soul: Soul): Conflict[] {
  const pairs = allPairs(soul);
  const ids = [...new Set(pairs.flatMap(({ older, newer }) => [older, newer]))];
  const located = memoriesBy(soul, (db) => ids.flatMap((id) => memoryRow(db, id) ?? []));
  const memories = new Map(present(soul, located).map((memory) => [memory.id, memory]));
  return pairs.flatMap(({ id, older, newer, reason, at }) => {
    const [first, second] = [memories.get(older), memories.get(newer)];
    return first && second ? { id, old: first, new: second, reason, at } : [];
  });
}

/** `id` names the conflict, or a memory that is in just one. The memory that is not kept is superseded. */
export function resolveConflict(soul: Soul, input: unknown): Resolution {
  const { id: prefix, keep } = parseInput(resolveInput, input);
  const { id, scope, ...pair } = pairNamed(soul, prefix);
  const [kept, dropped] = keep === 'old' ? [pair.older, pair.newer] : [pair.newer, pair.older];
  const reason = keep === 'both' ? 'kept both' : `kept the ${keep} one`;
  const changeId = change(soul, scope, { kind: 'resolved', memory: kept, reason }, (recorder) => {
    if (!openPairs(recorder.db, [kept]).some((open) => idOf(open) === id)) throw noConflict(prefix);
    if (keep === 'both') recorder.put('conflicts', { ...pair, kept: true });
    else supersede(recorder, dropped, kept);
    for (const each of keep === 'both' ? [kept, dropped] : [kept]) recorder.update(each, { confirmed: true });
    return recorder.id;
  });
  const [first, second] = present(soul, [locate(soul, pair.older), locate(soul, pair.newer)]);
  return { id, old: first!, new: second!, reason: pair.reason, at: pair.at, keep, changeId };
}

function pairNamed(soul: Soul, prefix: string): Pair {
  const matches = allPairs(soul).filter((pair) =>
    [pair.id, pair.older, pair.newer].some((id) => id.startsWith(prefix)),
  );
  if (matches.length > 1) {
    const ids = matches.map(({ id }) => id).join(', ');
    throw new SoulError('invalid-input', `${prefix} is in several conflicts. Give the id of one of them: ${ids}.`);
  }
  if (!matches[0]) throw noConflict(prefix);
  return matches[0];
}

function allPairs(soul: Soul): Pair[] {
  return soul.scopes
    .flatMap((scope) => soul.read(scope, (db) => openPairs(db)).map((pair) => ({ ...pair, id: idOf(pair), scope })))
    .sort((one, other) => Date.parse(other.at) - Date.parse(one.at));
}

function idOf({ older, newer }: ConflictRow): string {
  return createHash('sha256').update(`${older} ${newer}`).digest('hex').slice(0, 12);
}

function noConflict(prefix: string): SoulError {
  return new SoulError('not-found', `No conflict with the id ${prefix} awaits review.`);
}
