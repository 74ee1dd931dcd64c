import { FILE_LIMITS, tooLarge } from '../limits';
import { parseBlocks, type Block } from './blocks';
import { inContext, isBareBan, mayBan, sectionOf, type Context } from './context';
import { readExportedMarkdown } from './exported';
import { prepare } from './prepare';
import { endsWithColon, plain, splitNotes, standsAlone } from './prose';
import { fact, statements, type Facts } from './statements';
import { POINTS_AHEAD } from '../../core/language/words/documents';

const MAX_TEXT = 10 * FILE_LIMITS.markdown.bytes;

/** The statements of a rule file or of plain notes, each worded to make sense alone. */
export function* readMarkdown(text: string): Facts {
  const exported = readExportedMarkdown(text);
  if (exported) return yield* exported;

  const blocks = parseBlocks(prepare(text).join('\n'));
  let size = 0;
  for (const fact of sections(blocks.flatMap(withNotesApart))) {
    // A long lead-in is repeated for each bullet, so the memories can be far larger than their file.
    size += fact.content.length;
    if (size > MAX_TEXT) throw tooLarge('Its memories are', MAX_TEXT);
    yield fact;
  }
}

/** The lines of a paragraph that introduces a list stay together, or all but its last would be cut off from that list. */
function withNotesApart(block: Block, index: number, blocks: Block[]): Block[] {
  if (block.kind !== 'paragraph') return [block];
  const text = plain(block.text);
  const leadsEarly = blocks[index + 1]?.kind === 'list' && POINTS_AHEAD.test(text) && !endsWithColon(text);
  return leadsEarly ? [block] : splitNotes(block);
}

function* sections(blocks: Block[]): Facts {
  const topHeadings = blocks.filter((block) => block.kind === 'heading' && block.level === 1);
  let context: Context = { headings: [], leads: [] };
  let body: Block[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.kind !== 'heading') {
      body.push(block);
      continue;
    }
    // A ban that closes a section's opening words is about its subsections.
    const last = body.at(-1);
    const closing = last?.kind === 'paragraph' ? plain(last.text) : '';
    const isDeeper = block.level > (context.headings.at(-1)?.level ?? 0);
    const ban = isDeeper && (isBareBan(closing) || (endsWithColon(closing) && mayBan(closing))) ? closing : null;
    yield* statements(ban ? body.slice(0, -1) : body, context);
    if (ban) context.headings.push({ level: block.level - 0.5, text: ban, role: 'rule' });
    body = [];
    const section = sectionOf(block, block === topHeadings[0] && (topHeadings.length === 1 || isFileName(block.text)));
    const above = context.headings.filter(({ level }) => level < block.level);
    const next = blocks[index + 1];
    const isEmpty = !next || (next.kind === 'heading' && next.level <= block.level);
    if (isEmpty && section.role !== 'title' && section.role !== 'topic' && standsAlone(section.text)) {
      yield fact(block, inContext(section.text, { headings: above, leads: [] }));
    }
    context = { headings: [...above, section], leads: [] };
  }
  yield* statements(body, context);
}

function isFileName(text: string): boolean {
  return /\.md[cx]?$/i.test(text);
}
