import { wordKey } from '../tokenize';
import { groups, words } from './list';

export interface WordSet {
  has: (key: string) => boolean;
}

/** Lists are folded on first use, so that a command that compares nothing pays nothing for them. */
export function lazy<T>(build: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= build());
}

/** The key of a list's entry: `depends_on` gives `depend on`. */
export function keyOf(entry: string): string {
  return entry.includes('_') ? entry.split('_').map(wordKey).join(' ') : wordKey(entry);
}

export function wordSet(list: string): WordSet {
  const keys = lazy(() => new Set(words(list).map(keyOf)));
  return { has: (key) => keys().has(key) };
}

export function anyOf(...sets: WordSet[]): WordSet {
  return { has: (key) => sets.some((set) => set.has(key)) };
}

/** Looks up the groups that a key is in. A group is the keys of its entries. */
export function wordGroups(list: string): (key: string) => string[][] {
  const index = lazy(() => {
    const byKey = new Map<string, string[][]>();
    for (const keys of groups(list).map((group) => group.map(keyOf))) {
      for (const key of keys) byKey.set(key, [...(byKey.get(key) ?? []), keys]);
    }
    return byKey;
  });
  return (key) => index().get(key) ?? [];
}
