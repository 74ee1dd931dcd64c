import { anchorOn } from '../../core/anchors/anchor';
import { counterpartOf } from '../../core/anchors/counterpart';
import { locate as locateText, type Lines } from '../../core/anchors/locate';
import { sourceOf, type Source } from '../../core/anchors/source';
import { SoulError } from '../../core/errors';
import type { Place, StoredAnchor } from '../../core/memory';
import { memoryRow } from '../../store/tables/memories';
import { change } from '../history/recorder';
import { locate, requireActive } from '../catalog/catalog';
import type { Soul } from '../session';
import { anchorAt, type AnchorOptions } from './anchor-at';
import { anchorLocator } from './locator';
import { tryProjectFile } from '../../repository/project-files';

// What a person sees of a stale memory, and can do about it.

/** A file as it is now, and as it would be with the anchored text back in it. */
export interface ThenAndNow {
  path: string;
  then: string;
  now: string;
  /** Where the two part, counted from 1. */
  line: number;
}

export interface Reanchoring {
  /** Null when the text has gone, and the memory now stands alone. */
  place: Place | null;
  changeId: string | null;
}

interface Present {
  anchor: StoredAnchor;
  source: Source | null;
  /** The anchored text, or what it seems to have become. */
  lines: Lines | null;
}

export function thenAndNow(soul: Soul, id: string): ThenAndNow {
  const { anchor, source, lines } = presentOf(soul, id);
  const now = source?.redacted().lines ?? [];
  const start = Math.min((lines ?? anchor).startLine - 1, now.length);
  const then = [...now.slice(0, start), anchor.text, ...now.slice(lines?.endLine ?? start)];
  return { path: anchor.path, then: then.join('\n'), now: now.join('\n'), line: start + 1 };
}

/** Says that a memory is still true of its lines as they now are. If nothing is left of them, it loses its anchor. */
export function confirmAnchor(soul: Soul, id: string): Reanchoring {
  const { anchor, source, lines } = presentOf(soul, id);
  return setAnchor(soul, id, source && lines && anchorOn({ path: anchor.path, ...lines }, source), 'still true');
}

export function moveAnchor(soul: Soul, id: string, at: string, options: AnchorOptions): Reanchoring {
  return setAnchor(soul, id, anchorAt(rootOf(soul), at, options), 'anchored anew');
}

function setAnchor(soul: Soul, prefix: string, anchor: StoredAnchor | null, reason: string): Reanchoring {
  const { scope, row } = locate(soul, prefix);
  const changeId = change(soul, scope, { kind: 'edited', memory: row.id, reason }, (recorder) => {
    requireActive(memoryRow(recorder.db, row.id), row.id, 'anchored');
    // A general memory's anchor is read in the project that the memory names.
    const project = anchor && scope === 'general' ? (soul.project()?.name ?? null) : row.project;
    recorder.update(row.id, { anchor, project, direct: true });
    return recorder.changeId;
  });
  return { place: anchor, changeId };
}

function presentOf(soul: Soul, id: string): Present {
  const root = rootOf(soul);
  const stored = locate(soul, id).row.anchor;
  if (!stored) throw new SoulError('not-found', `Memory ${id} is not anchored to any lines.`);
  const { unsaved } = soul.options;
  const anchor = { ...stored, path: anchorLocator(root, unsaved)(stored).path };
  const text = unsaved?.(anchor.path) ?? tryProjectFile(root, anchor.path);
  const source = text === null ? null : sourceOf(text);
  return { anchor, source, lines: source && (locateText(anchor, source) ?? counterpartOf(anchor, source)) };
}

function rootOf(soul: Soul): string {
  const root = soul.project()?.root;
  if (root === undefined) throw new SoulError('invalid-input', 'An anchor needs a project, and no folder is open.');
  return root;
}
