import { DIMENSIONS } from '../../src/meaning/shapes';

/** The same unit vector for the same key, in every process. */
export function vectorFor(key: number) {
  let state = (key % 2_147_483_646) + 1;
  const next = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const vector = Float32Array.from({ length: DIMENSIONS }, () => next() + next() - 1);
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

export const entriesFor = (keys: number[]) => keys.map((key) => ({ key, vector: vectorFor(key) }));
export const range = (from: number, count: number) => Array.from({ length: count }, (_, at) => from + at);
