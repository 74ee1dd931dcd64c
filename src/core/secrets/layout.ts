// A secret whose name is not before it but above or beside it: in a table, or under a heading.

import { kindOfName, NAME_STEM, type NameKind } from './names';
import { isSecretValue, type Span } from './values';

const LONGEST_LABEL = 60;
const LONGEST_VALUE = 4000;
const HEADING = /^(?:#{1,6} (.+)|\*\*(.+)\*\*:?|(?:[-*+] )?(.+):)$/;
const LONE_VALUE = /^(\s*(?:(?:[-*+>]|\d{1,3}[.)])\s+)?)(\S+)\s*$/;
const CELL = /(?:\\\||[^|])+/g;

export function secretsByLayout(text: string): Span[] {
  if (!/[\n|]/.test(text) || !NAME_STEM.test(text)) return [];
  const spans: Span[] = [];
  const check = (written: string, start: number, kind: NameKind | null | undefined): void => {
    if (!kind) return;
    const marks = /^(\*\*|[`"']).+\1$/.exec(written)?.[1]?.length ?? 0;
    const value = written.slice(marks, written.length - marks);
    if (/\s/.test(value) || !isSecretValue(value.slice(0, LONGEST_VALUE), kind, 'mention')) return;
    spans.push({ start: start + marks, end: start + marks + value.length });
  };

  let heading: NameKind | null = null;
  let label: NameKind | null = null;
  let columns: (NameKind | null)[] | null = null;
  for (const { 0: line, index: lineStart } of text.matchAll(/^.*$/gm)) {
    const isRow = /^\s*\||\s\|\s/.test(line.slice(0, LONGEST_VALUE).replace(/\s+/g, ' '));
    if (isRow) {
      const cells = cellsOf(line);
      const kinds = cells.map(({ value }) => kindOfLabel(value));
      if (columns && !/^[\s|:-]*$/.test(line)) {
        for (const [column, { value, start }] of cells.entries()) {
          check(value, lineStart + start, columns[column] ?? kinds[column - 1]);
        }
      }
      columns ??= kinds;
      continue;
    }
    columns = null;

    const trimmed = line.trim();
    if (trimmed === '' || /^(?:```|~~~)\w*$/.test(trimmed)) continue;
    const [, section, bold, lead] = (trimmed.length <= LONGEST_LABEL && HEADING.exec(trimmed)) || [];
    const lone = line.length <= LONGEST_VALUE ? LONE_VALUE.exec(line.replace(/^\s+/, '')) : null;
    const indent = line.length - line.trimStart().length;
    if (lone && !/^[\w-]+:$|^[A-Z][A-Z_]{2,}=/.test(lone[2] ?? '')) {
      check(lone[2] ?? '', lineStart + indent + (lone[1]?.length ?? 0), label ?? heading);
    }
    // A heading holds for its section, and a label only for the values right below it.
    if (section !== undefined) [heading, label] = [kindOfLabel(section), null];
    else if (bold ?? lead) label = kindOfLabel(bold ?? lead ?? '');
    else if (!lone) label = null;
  }
  return spans;
}

function cellsOf(line: string): { value: string; start: number }[] {
  const indent = line.length - line.trimStart().length;
  return [...line.slice(indent, indent + 10 * LONGEST_VALUE).matchAll(CELL)].map(({ 0: cell, index }) => ({
    value: cell.trim(),
    start: indent + index + cell.length - cell.trimStart().length,
  }));
}

/** "API keys" and "Password (staging)" name secrets. "Password rules" does not. */
function kindOfLabel(label: string): NameKind | null {
  if (label.length > LONGEST_LABEL || !NAME_STEM.test(label)) return null;
  const name = label.replace(/[`*:]| \(.*| (?:for|of) .*/g, '').replace(/(?<=word|key|token|secret)s$/i, '');
  return NAME_STEM.test(name.split(' ').at(-1) ?? '') ? kindOfName(name) : null;
}
