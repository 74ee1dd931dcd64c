// An earlier import may have cut a file into other rows than the reader gives now. Those rows stand, or what was
// deleted would come back in a new shape.

import { locate } from '../../core/anchors/locate';
import type { FileFact } from '../../formats/reading';
import type { MemoryRow, PassageRow } from '../../store/tables/rows';
import type { SourceFile } from './sources';

export function partsOf({ parts = [] }: FileFact): FileFact[] {
  return parts.flatMap((part) => [part, ...partsOf(part)]);
}

/** A list that was taken item by item is read so again. */
export function asTaken(row: FileFact, isHeld: (part: FileFact) => boolean): FileFact[] {
  return partsOf(row).some(isHeld) ? (row.parts ?? []).flatMap((part) => asTaken(part, isHeld)) : [row];
}

/**
 * Gives a way to find the passages whose memories stand for all of a row's lines, unchanged. It finds none for a row
 * with a new line. Memories that have a heading do not count, since their heading may be what has changed.
 */
export function passagesByLines(
  held: { passage: PassageRow; memory?: MemoryRow }[],
  { path, text }: SourceFile,
): (row: FileFact) => PassageRow[] {
  const byLine = new Map<number, PassageRow>();
  for (const { passage, memory } of held) {
    const anchor = memory?.heading === null && memory.anchor?.imported ? memory.anchor : null;
    const found = text && anchor?.path === path ? locate(anchor, text) : null;
    if (found) for (let line = found.startLine; line <= found.endLine; line++) byLine.set(line, passage);
  }
  return ({ line: first, endLine = first }) => {
    const passages = new Set<PassageRow>();
    for (let line = first; line <= endLine; line++) {
      const passage = byLine.get(line);
      if (passage) passages.add(passage);
      else if (/[\p{L}\p{N}]/u.test(text?.lines[line - 1] ?? '')) return [];
    }
    return [...passages];
  };
}
