import { stripVTControlCharacters } from 'node:util';
import { unreadable } from '../reading';
import { checkMarkdownSize, fencedLines } from './blocks';
import { findBlock } from './managed-block';

const OTHER_BULLET = /^(\s*)(?:[•◦▪▫‣⁃●○■·・]\s*|[–—−]\s+|-(?=\p{Lu}|`))/u;
const HTML_HEADING = /^\s*<h([1-6])\b[^<>]*>(.*)<\/h\1>$/i;
const SUMMARY = /^\s*(?:<details[^<>]*>\s*)?<summary>(.*)<\/summary>$/i;
const ONLY_TAGS = /^\s*(?:<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>\s*)+$/i;
/** Prompts group their rules in tags of their own making, such as `<never_do>`. */
const PROMPT_TAG = /^<(?!(?:details|div|p|br|hr|ul|ol|table|tr|center|picture|section)>)([a-z][\w-]*)>$/i;

/** Turns a file as people write it into plain CommonMark, line for line, with all that is not content blanked. */
export function prepare(text: string): string[] {
  checkMarkdownSize(text);
  const lines = stripVTControlCharacters(text)
    .split('\n')
    .map((line) => line.trimEnd());
  lines.fill('', 0, frontMatterEnd(lines));
  const block = findBlock(lines);
  if (block) lines.fill('', block.start, block.end + 1);

  const fenced = fencedLines(lines);
  const conflict = lines.findIndex((line, index) => !fenced[index] && line.startsWith('<<<<<<< '));
  if (conflict !== -1) throw unreadable(`It has a merge conflict at line ${conflict + 1}. Resolve that first.`);
  blankComments(lines, fenced);
  return lines.map((line, index) => (fenced[index] ? line : plainLine(line)));
}

/** Front matter is skipped, not parsed: Cursor's is often not valid YAML. */
function frontMatterEnd(lines: string[]): number {
  const start = lines.findIndex((line) => line !== '');
  const rule = lines[start];
  if (rule !== '---' && rule !== '+++') return 0;
  const end = lines.findIndex((line, index) => index > start && (line === rule || line === '...'));
  const first = lines.slice(start + 1, end).find((line) => line !== '' && !line.startsWith('#'));
  const hasKeys = first === undefined || /^(?:[a-z_"'][\w"'.-]*\s*[:=]|[\w-]+\s*[:=]\s*\S)/.test(first);
  return end !== -1 && hasKeys ? end + 1 : 0;
}

function blankComments(lines: string[], fenced: boolean[]): void {
  const lastClose = lines.findLastIndex((line) => line.includes('-->'));
  let inComment = false;
  for (let index = 0; index <= lastClose; index++) {
    const line = lines[index] ?? '';
    inComment ||= !fenced[index] && line.trimStart().startsWith('<!--');
    if (!inComment) continue;
    const close = line.indexOf('-->');
    lines[index] = close === -1 ? '' : line.slice(close + 3).trim();
    inComment = close === -1;
  }
}

function plainLine(original: string): string {
  const line = original.replace(/[\u00a0\u202f]/g, ' ').replace(/[\u200b\ufeff]/g, '');
  const heading = HTML_HEADING.exec(line);
  if (heading) return `${'#'.repeat(Number(heading[1]))} ${heading[2]}`;
  const label = SUMMARY.exec(line)?.[1] ?? PROMPT_TAG.exec(line)?.[1]?.replace(/[_-]/g, ' ');
  if (label !== undefined) return `${label.replace(/<[^<>]*>|:$/g, '')}:`;
  if (line.length < 2000 && ONLY_TAGS.test(line)) return '';
  return line
    .replace(/^> ?\[!(\w+)\]/, '> $1:')
    .replace(OTHER_BULLET, '$1- ')
    .replace(/^(#{2,6})(?=\p{L})/u, '$1 ');
}
