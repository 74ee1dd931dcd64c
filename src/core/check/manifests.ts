import { foldersUp, joined, type Resolution, type Snapshot } from './name';

/** Copies of other people's projects, whose manifests say nothing of this one. */
const FOREIGN = /(?:^|\/)(?:node_modules|vendor|third_party|fixtures?|__fixtures__|testdata)\//;

export interface Manifest extends Resolution {
  text: string;
}

/** The files with these names in a folder and above it, and only then, if the caller reads on, those elsewhere. */
export function* manifestsOf(snapshot: Snapshot, folder: string, names: string[], others?: RegExp): Iterable<Manifest> {
  const near = foldersUp(folder).flatMap((base) => names.map((name) => joined(base, name)!));
  for (const [where, text] of snapshot.read(near)) yield { where, text, reach: 'near' };
  const listed = snapshot.byName();
  const far = [...names, ...(others ? [...listed.keys()].filter((name) => others.test(name)) : [])]
    .flatMap((name) => listed.get(name) ?? [])
    .filter((path) => !near.includes(path) && !FOREIGN.test(path));
  for (const [where, text] of snapshot.read(far)) yield { where, text, reach: 'far' };
}

/** The members of a parsed value, or none if it is no object. */
export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

/** Parses each text once. Null for one that does not parse, as in the middle of an edit or a merge. */
export function parsedOnce<Result>(parse: (text: string) => Result): (text: string) => Result | null {
  const known = new Map<string, Result | null>();
  return (text) => {
    if (known.size > 500) known.clear();
    if (!known.has(text)) {
      try {
        known.set(text, parse(text));
      } catch {
        known.set(text, null);
      }
    }
    return known.get(text) ?? null;
  };
}

export const packageOf = parsedOnce((text) => fieldsOf(JSON.parse(text)));
