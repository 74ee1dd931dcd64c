import { posix } from 'node:path';
import type { Problem } from '../../core/transfer';

/** Another file that a rule file brings in, by its path from the project's root. */
export interface RuleImport {
  path: string;
  line: number;
}

const CODE_OR_IMPORT = /(`{1,4})[^`]{1,500}\1|(?<![^\s(*])@((?:[\w~./-]|\\ |[^\0-\x7f]){1,300})/g;
const TOPIC_LINK = /\]\(<?([^()<>#:]{1,300}\.md)>?(?:#[^()\s]{0,200})?\)/g;
/** A mention of a person, a package or a source file has the same mark, and holds no rules. */
const NOTES = /\.(?:md|mdc|markdown|txt)$|(?:^|\/)(?:README|CONTRIBUTING|\.\w+rules)$/;

/** Finds the `@` imports outside code and, in MEMORY.md, the links to its topics. A line of imports alone is emptied. */
export function takeImports(
  lines: string[],
  fenced: readonly boolean[],
  importer: string,
): { imports: RuleImport[]; problems: Problem[] } {
  const imports = new Map<string, RuleImport>();
  const problems: Problem[] = [];
  const add = (written: string, line: number): void => {
    const path = posix.join(posix.dirname(importer), written);
    if (/^[~/]/.test(written) || path.startsWith('../')) {
      problems.push({ line, message: `${written} is outside the project, so it is not read` });
    } else if (!imports.has(path) && path !== importer) imports.set(path, { path, line });
  };

  // Where git makes no links, a CLAUDE.md that links to AGENTS.md is checked out as a file that holds that name.
  if (lines.length === 1 && /^[\w./-]+\.md$/.test(lines[0] ?? '')) lines[0] = `@${lines[0]}`;

  const isIndex = posix.basename(importer) === 'MEMORY.md';
  for (const [index, line] of lines.entries()) {
    if (fenced[index]) continue;
    if (isIndex) for (const [, link = ''] of line.matchAll(TOPIC_LINK)) add(link.replaceAll('%20', ' '), index + 1);
    const rest = line.replace(CODE_OR_IMPORT, (match, _ticks, mention: string = '') => {
      const written = mention.replace(/\.$/, '').replaceAll('\\ ', ' ');
      if (!NOTES.test(written)) return match;
      add(written, index + 1);
      return '';
    });
    if (rest !== line && !/[\p{L}]/u.test(rest)) lines[index] = '';
  }
  return { imports: [...imports.values()], problems };
}
