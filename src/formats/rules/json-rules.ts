import { visit } from 'jsonc-parser';
import { tryJson } from '../json';
import { sectionOf } from './sections';
import type { Statement } from './context';

/** The texts of a rule file that is written as JSON, under their keys as headings. Null for any other file. */
export function jsonStatements(text: string): Statement[] | null {
  if (!/^\s*[[{]/.test(text) || tryJson(text) === undefined) return null;
  const found: Statement[] = [];
  visit(text, {
    onLiteralValue: (value: unknown, _offset, _length, index, _column, pathOf) => {
      if (value === null || (typeof value === 'string' && value.trim() === '')) return;
      const path = pathOf();
      const keys = path.filter((key) => typeof key === 'string').map((key) => key.replace(/[_-]/g, ' '));
      const name = typeof path.at(-1) === 'string' ? `${keys.pop()}: ` : '';
      const headings = keys.map((key, depth) => sectionOf(key, depth + 1, /^(?:rules|instructions)$/i.test(key)));
      const said = name + (typeof value === 'string' ? value.trim() : JSON.stringify(value));
      found.push({
        line: index + 1,
        endLine: index + 1,
        text: said,
        type: 'semantic',
        context: { headings, leads: [] },
      });
    },
  });
  return found;
}
