import { LIMITS } from '../../core/inputs';
import type { Block } from '../../core/markdown/blocks';
import { redactKeepingLines } from '../../core/secrets';
import type { Problem } from '../../core/transfer';
import { FILE_LIMITS, tooLarge, tooMany } from '../limits';
import type { Statement } from './context';
import { frontMatterOf, type FrontMatter } from './front-matter';
import { takeImports, type RuleImport } from './imports';
import { jsonStatements } from './json-rules';
import { ruleFileKind } from './kind';
import { outlineOf, type Part } from './outline';
import { linesOfFile, prepare } from './prepare';
import { scopeOf, type RuleScope } from './scope';
import { sections } from './sections';
import { rendered } from './statements';
import { ruleOf, type Rule } from './wording';

export type { Rule, RuleImport };

export interface RuleFile extends RuleScope {
  /** In the file's order, with their secrets redacted. */
  rules: Rule[];
  imports: RuleImport[];
  problems: Problem[];
  redacted: number;
}

/** A lead-in is repeated for each of its bullets, so a file's rules can be far larger than the file. */
const MAX_TEXT = 10 * FILE_LIMITS.markdown.bytes;

/**
 * Reads a rule file, or any notes. `path` is from the project's root, with forward slashes. A file that is past a limit,
 * or in the middle of a merge, is refused with an error that says so.
 */
export function readRuleFile(text: string, path: string): RuleFile {
  const written = linesOfFile(text);
  // A rule is cut off from the table or heading that shows it to be a secret, so the file is redacted whole.
  const { text: clean, count: redacted } = redactKeepingLines(written.join('\n'));
  const kind = ruleFileKind(path);
  const front = frontMatterOf(written);
  const file = { ...scopeOf(kind, front), redacted };

  const inJson = jsonStatements(clean);
  if (inJson) return { ...file, imports: [], ...rulesOf(inJson) };

  const prepared = prepare(clean.split('\n'));
  const { imports, problems: outside } = takeImports(prepared.lines, prepared.fenced, path);
  const outline = outlineOf(prepared.lines, prepared.fenced);
  const status = front.fields.get('status')?.[0];
  const found = sections(outline, { isGeneral: kind !== null && kind.dialect === null, status });
  const { rules, problems } = rulesOf(isOneMemory(front) ? asOne(outline, [...found]) : found);
  const all = [...prepared.problems, ...outside, ...problems].sort((one, other) => one.line - other.line);
  return { ...file, rules, imports, problems: all };
}

function rulesOf(statements: Iterable<Statement>): Pick<RuleFile, 'rules' | 'problems'> {
  const rules: Rule[] = [];
  const problems: Problem[] = [];
  let size = 0;
  for (const statement of statements) {
    const rule = ruleOf(statement);
    if ((size += rule.identity.length) > MAX_TEXT) throw tooLarge('Its rules are', MAX_TEXT);
    if (rules.length === FILE_LIMITS.markdown.lines) throw tooMany('It', rules.length, 'rules');
    if (rule.content.length <= LIMITS.memory) rules.push(rule);
    else
      problems.push({
        line: rule.line,
        message: `too long: the limit is ${LIMITS.memory.toLocaleString('en')} characters`,
      });
  }
  return { rules, problems };
}

/** Claude Code keeps each of its memories in a file of its own, with one of these types. */
function isOneMemory({ fields }: FrontMatter): boolean {
  return /^(?:user|feedback|project|reference)$/.test(fields.get('type')?.[0] ?? '');
}

function asOne(outline: Part[], parts: Statement[]): Statement[] {
  const blocks = outline.filter((part): part is Block => part.kind !== 'open' && part.kind !== 'close');
  const text = blocks.map(rendered).filter(Boolean).join('\n');
  const [first, last] = [blocks[0], blocks.at(-1)];
  if (!first || !last || parts.length < 2 || text.length > LIMITS.memory) return parts;
  return [
    { line: first.line, endLine: last.endLine, text, type: 'semantic', context: { headings: [], leads: [] }, parts },
  ];
}
