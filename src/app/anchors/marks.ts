import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isSameFile, lineHashes } from '../../core/anchors/clues';
import { counterpartOf } from '../../core/anchors/counterpart';
import { locate, type Lines } from '../../core/anchors/locate';
import { sourceOf } from '../../core/anchors/source';
import type { Anchor, Scope } from '../../core/memory';
import { anchoredRows, type AnchoredRow } from '../../store/tables/memories';
import { pacer, type LongWork } from '../background/long-work';
import { memoriesBy } from '../catalog/catalog';
import { hasAnchorHere } from '../catalog/present';
import type { Soul } from '../session';
import { anchorLocator } from './locator';

/** A memory on code, and where it is now. */
export interface Mark {
  id: string;
  content: string;
  anchor: Anchor;
}

/** The memories that sit on this project's code. */
function anchoredIn(soul: Soul): { scope: Scope; row: AnchoredRow }[] {
  return memoriesBy(soul, anchoredRows).filter((memory) => hasAnchorHere(soul, memory));
}

/** Every one of them, fresh or stale, with the paths whose files were needed to tell. */
export async function projectMarks(soul: Soul): Promise<{ marks: Mark[]; paths: Set<string> }> {
  const anchorOf = anchorLocator(soul.project()?.root ?? null, soul.options.unsaved);
  const pause = pacer({});
  const marks: Mark[] = [];
  const paths = new Set<string>();
  for (const { row } of anchoredIn(soul)) {
    await pause(0, 0);
    const anchor = anchorOf(row.anchor);
    marks.push({ id: row.id, content: row.content, anchor });
    paths.add(row.anchor.path).add(anchor.path);
  }
  return { marks, paths };
}

/**
 * The marks of one open file, by its text as it stands. No other file is read unless this one may be a missing file
 * under a new name. A stale mark has the lines that its text seems to have become, or else those where it last was.
 */
export async function fileMarks(soul: Soul, path: string, getText: () => string, work: LongWork): Promise<Mark[]> {
  const root = soul.project()?.root;
  if (root === undefined) return [];
  const rows = anchoredIn(soul).map(({ row }) => row);
  const paths = new Set(rows.map(({ anchor }) => anchor.path));
  const missing = new Set([...paths].filter((other) => other !== path && !existsSync(join(root, other))));
  if (!paths.has(path) && missing.size === 0) return [];

  const source = sourceOf(getText());
  const hashes = missing.size > 0 ? lineHashes(source) : new Set<number>();
  const anchorOf = anchorLocator(root, soul.options.unsaved);
  const pause = pacer(work);
  const marks: Mark[] = [];
  for (const { id, content, anchor } of rows) {
    await pause(0, 0);
    if (anchor.path === path) {
      const found = locate(anchor, source);
      const { startLine, endLine }: Lines = found ?? counterpartOf(anchor, source) ?? anchor;
      marks.push({ id, content, anchor: { path, startLine, endLine, state: found ? 'fresh' : 'stale' } });
    } else if (missing.has(anchor.path) && anchor.clues && isSameFile(anchor.clues, hashes)) {
      const moved = anchorOf(anchor);
      if (moved.path === path) marks.push({ id, content, anchor: moved });
    }
  }
  return marks;
}

/**
 * Takes note that a file or folder was renamed, so that its anchors no longer rest on finding it by its text.
 * The memories say nothing new, so this is no change in their history.
 */
export function followRename(soul: Soul, from: string, to: string): void {
  const isMoved = ({ anchor: { path } }: AnchoredRow): boolean => path === from || path.startsWith(`${from}/`);
  const moved = anchoredIn(soul).filter(({ row }) => isMoved(row));
  const ids = new Set(moved.map(({ row }) => row.id));
  for (const scope of new Set(moved.map((each) => each.scope))) {
    soul.write(scope, (tx) => {
      for (const row of anchoredRows(tx.db).filter((each) => ids.has(each.id) && isMoved(each))) {
        tx.put('memories', { ...row, anchor: { ...row.anchor, path: to + row.anchor.path.slice(from.length) } });
      }
    });
  }
}
