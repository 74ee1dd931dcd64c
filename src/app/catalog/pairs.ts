import { createHash } from 'node:crypto';
import { digestOf } from '../../core/capture/digest';
import type { Scope } from '../../core/memory';
import { memoryRow, openPairs, pairsWithRules } from '../../store/tables/memories';
import { getRow, type ConflictRow, type MemoryRow } from '../../store/tables/rows';
import type { Followed } from '../follow/notes';
import { Soul } from '../session';
import { sourcesOf } from './catalog';

/** Two memories that may contradict each other, and wait for a person. */
export interface Pair extends Omit<ConflictRow, 'kept'> {
  id: string;
  scope: Scope;
  /** Set where one is a followed rule. Such a pair is worked out and not stored, so Keep Both goes under this key. */
  answerKey?: string;
}

/** Those of some memories, or all. Newest first. */
export function flaggedPairs(soul: Soul, ids?: string[]): Pair[] {
  const sources = sourcesOf(soul);
  const stored = sources.flatMap(({ scope, isFollowed, read }) =>
    isFollowed
      ? []
      : read((db) => openPairs(db, ids)).map(({ kept, ...pair }) => ({ ...pair, id: pairIdOf(pair), scope })),
  );
  const followed = sources.find((source) => source.followed)?.followed;
  const pairs = [...stored, ...(followed ? pairsOfFollowed(soul, followed) : [])];
  if (pairs.length === 0) return [];
  const hidden = new Set(sources.flatMap(({ hiddenByRules }) => hiddenByRules));
  const wanted = ids && new Set(ids);
  return pairs
    .filter(({ older, newer }) => !hidden.has(older) && !hidden.has(newer))
    .filter(({ older, newer }) => !wanted || wanted.has(older) || wanted.has(newer))
    .sort((one, other) => Date.parse(other.at) - Date.parse(one.at));
}

export function pairsOfFollowed(soul: Soul, followed: Followed): Pair[] {
  return soul.read('project', (db) => {
    const rowOf = (id: string): MemoryRow | undefined => memoryRow(followed.db, id) ?? memoryRow(db, id);
    const derived = followed.disagreements().map(({ one, other, reason }) => {
      const [first, second] = [rowOf(one), rowOf(other)].sort(
        (a, b) => Date.parse(a?.updatedAt ?? '') - Date.parse(b?.updatedAt ?? ''),
      );
      return { older: first?.id ?? '', newer: second?.id ?? '', reason, at: second?.updatedAt ?? '' };
    });
    // One that an observe raised comes last, and wins: it had the models' evidence, and knows which was there first.
    const once = new Map(
      [...derived, ...pairsWithRules(db)].map((pair) => [[pair.older, pair.newer].sort().join(' '), pair]),
    );
    return [...once].flatMap(([both, { older, newer, reason, at }]) => {
      const rows = [older, newer].sort().map(rowOf);
      if (!rows.every((row) => row?.status === 'active')) return [];
      const answerKey = `${both} ${digestOf(...rows.map((row) => row!.content))}`;
      const isKept = getRow(db, 'answers', ['conflict', answerKey]);
      return isKept
        ? []
        : { id: pairIdOf({ older, newer }), scope: 'project' as const, older, newer, reason, at, answerKey };
    });
  });
}

export function pairIdOf({ older, newer }: Pick<ConflictRow, 'older' | 'newer'>): string {
  return createHash('sha256').update(`${older} ${newer}`).digest('hex').slice(0, 12);
}
