import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { locate } from '../../core/anchors/locate';
import { sourceOf, type Source } from '../../core/anchors/source';
import type { Anchor, StoredAnchor } from '../../core/memory';
import { tryProjectFile } from '../../repository/project-files';
import { checkoutOf, type Checkout } from '../check/checkout';
import type { Soul } from '../session';

/** Works out where anchors are now. A locator reads each file once, so make one for each request. */
export function anchorLocator(soul: Soul, checkout = checkoutOf(soul)): (anchor: StoredAnchor) => Anchor {
  if (!checkout) return stale;
  const sources = new Map<string, Source | null>();
  const read = (path: string): Source | null => {
    if (!sources.has(path)) sources.set(path, sourceAt(soul, checkout.root, path));
    return sources.get(path) ?? null;
  };

  return (stored) => {
    const anchor = { ...stored, path: read(stored.path) ? stored.path : presentPath(checkout, stored) };
    const source = read(anchor.path);
    const lines = source && locate(anchor, source);
    return lines ? { path: anchor.path, ...lines, state: 'fresh' } : stale(anchor);
  };
}

/** A file's text, with the edits that the editor has not saved. */
export function sourceAt(soul: Soul, root: string, path: string): Source | null {
  const text = soul.options.unsaved?.(path) ?? tryProjectFile(root, path);
  return text === null ? null : sourceOf(text);
}

/** What the anchor's file is called here. Only git or the editor can say that it was renamed: a look-alike is not it. */
export function presentPath(checkout: Checkout, { path, clues, imported }: StoredAnchor): string {
  const names = [path, ...(clues?.formerPaths ?? [])];
  const present = imported ? path : names.find((name) => existsSync(join(checkout.root, name)));
  if (present) return present;
  const [moved] = names.flatMap((name) => checkout.fateOf(name, clues ?? {}).movedTo ?? []);
  checkout.cache.save();
  return moved ?? path;
}

function stale({ path, startLine, endLine }: StoredAnchor): Anchor {
  return { path, startLine, endLine, state: 'stale' };
}
