import type { Table } from '../../core/markdown/blocks';
import { plain } from '../../core/markdown/inline';
import type { Context, Statement } from './context';

/** A name after the lines that draw a tree: `│ └─auth/`. */
const BRANCH = /^(`?)([\s│├└─┬|]*[├└][─┬\s]*)(.*)/;

/** Each row, with its cells named by their columns. */
export function* rowsOf({ rows: [header, ...rows] }: Table, context: Context): Generator<Statement> {
  const parents: { depth: number; path: string }[] = [];
  for (const { line, endLine, cells } of rows) {
    const [first = '', ...others] = cells.map((cell) => plain(cell.replaceAll('&nbsp;', ' ')));
    const [, tick = '', branch = '', name = first] = BRANCH.exec(first) ?? [];
    while ((parents.at(-1)?.depth ?? -1) >= branch.length) parents.pop();
    const path = (parents.at(-1)?.path.replace(/\/?$/, '/') ?? '') + name.replaceAll('`', '');
    parents.push({ depth: branch.length, path: path.slice(-500) });

    const whole = branch === '' ? first : tick || name.includes('`') ? `\`${path}\`` : path;
    const named = [whole, ...others].map((value, column) => [plain(header?.cells[column] ?? ''), value]);
    const text = named
      .filter(([, value]) => value !== '')
      .map((cell) => cell.filter(Boolean).join(': '))
      .join('; ');
    if (text !== '') yield { line, endLine, text, type: 'semantic', context, isFragment: true };
  }
}
