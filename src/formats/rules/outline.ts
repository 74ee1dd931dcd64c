// Rule files are not all Markdown. Prompts group their rules in tags of their own making, and some hold bare code.

import { parseBlocks, type Block, type Span } from '../../core/markdown/blocks';

/** A tag opens a section as a heading does, and also says where it ends. */
export type Tag = Span & ({ kind: 'open'; text: string } | { kind: 'close' });
export type Part = Block | Tag;

const OPENING = /^<([a-z][\w-]*)(\s[^<>]*)?>$/i;
const CLOSING = /^<\/([a-z][\w-]*)>$/i;
const ELEMENT = /^<([a-z][\w-]*)(?:\s[^<>]*)?>(.+)<\/\1>$/i;
const SUMMARY = /^(?:<details[^<>]*>\s*)?<summary>(.*)<\/summary>$/i;
const ONLY_TAGS = /^(?:<\/?[a-z][\w-]*(?:\s[^<>]*)?\/?>\s*)+$/i;
const LAYOUT =
  /^(?:details|div|p|br|hr|ul|ol|table|thead|tbody|tr|td|th|center|picture|section|a|b|i|em|strong|span|code|sub|sup)$/i;
/** These say nothing of what they hold. */
const NAMELESS = /^(?:items?|li|rules?|instructions?|guidelines?|entry|point|step|text|description|content)$/i;
const DECLARATION = /^(?:export )?(?:const|let|var) \w+ ?= ?[`[{]$/;
const DECLARATION_END = /^[`\]}];?$/;
const LONGEST_TAG_LINE = 2000;
const MAX_OPEN_TAGS = 30;
/** Stands where a line was taken out, so that the lists above and below it stay apart. */
const BREAK = '___';

/** The blocks of a prepared file, with its tags among them. */
export function outlineOf(prepared: readonly string[], fenced: readonly boolean[]): Part[] {
  const lines = [...prepared];
  const taken = [...takeDeclarations(lines, fenced), ...takeTags(lines, fenced)];
  return [...taken, ...parseBlocks(lines.join('\n'))].sort((one, other) => one.line - other.line);
}

/** JavaScript with no fence: each declaration is one block, and a comment above it is its label. */
function takeDeclarations(lines: string[], fenced: readonly boolean[]): Block[] {
  const blocks: Block[] = [];
  let start = -1;
  for (const [index, line] of lines.entries()) {
    if (fenced[index]) start = -1;
    else if (DECLARATION.test(line)) start = index;
    else if (start !== -1 && DECLARATION_END.test(line)) {
      const text = ['```', ...lines.slice(start, index + 1), '```'].join('\n');
      blocks.push({ kind: 'code', line: start + 1, endLine: index + 1, text });
      lines.fill(BREAK, start, index + 1);
      start = -1;
    }
  }
  if (blocks.length === 0) return blocks;
  for (const [index, line] of lines.entries()) if (!fenced[index]) lines[index] = line.replace(/^\/\/ ?/, '');
  return blocks;
}

function takeTags(lines: string[], fenced: readonly boolean[]): Tag[] {
  const lastClosing = new Map(lines.map((line, index) => [CLOSING.exec(line.trim())?.[1], index]));
  const tags: Tag[] = [];
  /** `indent` is that of the tag's first line of content. Left in place, it would make code of the rules. */
  const open: { name: string; indent?: number }[] = [];

  for (const [index, line] of lines.entries()) {
    const span = { line: index + 1, endLine: index + 1 };
    const text = line.trim();
    const inner = open.at(-1);
    if (inner && text !== '') {
      const indent = line.search(/\S/);
      lines[index] = line.slice(Math.min(indent, (inner.indent ??= indent)));
    }
    if (fenced[index] || !text.startsWith('<') || text.length > LONGEST_TAG_LINE) continue;

    const summary = SUMMARY.exec(text)?.[1]?.replace(/<[^<>]*>|:$/g, '');
    const [, name = '', attributes = ''] = summary === undefined ? (OPENING.exec(text) ?? []) : ['', 'details'];
    const [, element, content] = ELEMENT.exec(text) ?? [];
    const closed = open.findLastIndex((each) => each.name === CLOSING.exec(text)?.[1]);
    const opens = name !== '' && (summary !== undefined || !LAYOUT.test(name));
    if (opens && (lastClosing.get(name) ?? 0) > index && open.length < MAX_OPEN_TAGS) {
      tags.push({ kind: 'open', ...span, text: summary ?? labelOf(name, attributes) });
      open.push({ name });
      lines[index] = BREAK;
    } else if (closed !== -1) {
      tags.push(...open.splice(closed).map((): Tag => ({ kind: 'close', ...span })));
      lines[index] = BREAK;
    } else if (opens) lines[index] = `${summary ?? name.replace(/[_-]/g, ' ')}:`;
    else if (ONLY_TAGS.test(text)) lines[index] = '';
    else if (element && !LAYOUT.test(element))
      lines[index] = `- ${[labelOf(element), content].filter(Boolean).join(': ')}`;
  }
  return tags;
}

function labelOf(name: string, attributes = ''): string {
  const values = [...attributes.matchAll(/(\w+)="([^"]*)"/g)].map(([, key = '', value]) =>
    /^(?:name|title|id)$/.test(key) ? value : `${key} ${value}`,
  );
  return [NAMELESS.test(name) ? '' : name.replace(/[_-]/g, ' '), ...values].join(' ').trim();
}
