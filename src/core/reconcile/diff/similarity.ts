/** Above this, texts are proposed as repeats. */
export const SKIP_ABOVE = 0.85;
/** From this up, they are proposed as one claim. */
export const MERGE_FROM = 0.6;

/** The Jaccard index or, so that a short text is close to a longer one that holds it, three quarters of the overlap. */
export function similarity(a: Set<string>, b: Set<string>): number {
  const [smaller, larger] = a.size < b.size ? [a, b] : [b, a];
  let shared = 0;
  for (const item of smaller) if (larger.has(item)) shared++;
  if (shared === 0) return 0;
  const jaccard = shared / (a.size + b.size - shared);
  return smaller.size < 3 ? jaccard : Math.max(jaccard, (0.75 * shared) / smaller.size);
}
