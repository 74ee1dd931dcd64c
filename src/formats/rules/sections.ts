import { plainWords } from '../../core/language/scan';
import { ASKS_FIRST, LABELS_BANS, NEGATIVE, NOT_IN_FORCE, TOPICS } from '../../core/language/words/documents';
import type { Block } from '../../core/markdown/blocks';
import { endsWithColon, plain } from '../../core/markdown/inline';
import { bounded, isBareBan, mayBan } from './leads';
import { standsAlone, withNotesApart } from './notes';
import type { Part } from './outline';
import { statements } from './statements';
import type { Section, Statement } from './context';

/** Below every level that a heading can have. */
const TAG_LEVEL = 7;

export interface FileFacts {
  /** The file speaks for a whole project or folder, so its title only names that. */
  isGeneral: boolean;
  /** From its front matter. */
  status?: string | undefined;
}

export function sectionOf(written: string, level: number, isTitle = false): Section {
  const text = bounded(plain(written)).replace(/^\d+(?:\.\d+)*[.)] /, '');
  const isRule = NEGATIVE.test(text) || endsWithColon(text);
  const isTopic = plainWords(text).every((word) => TOPICS.has(word));
  const role = isRule ? 'rule' : isTitle ? 'title' : isTopic ? 'topic' : 'scope';
  const turns = isBareBan(text) || LABELS_BANS.test(text) || ASKS_FIRST.test(text);
  return { level, text, role, turns, shown: isTitle && (isTopic || /\.md[cx]?\b/i.test(text)) ? '' : text };
}

/** The statements of a file, each with the headings above it. */
export function* sections(outline: Part[], file: FileFacts): Generator<Statement> {
  const parts = withNotesApart(outline);
  const topHeadings = parts.filter((part) => part.kind === 'heading' && part.level === 1);
  const statuses = statusesOf(parts);
  const fileStatus = statuses.get(null) ?? (NOT_IN_FORCE.test(file.status ?? '') ? file.status : undefined);

  /** The sections that are open outside each tag that is. */
  const outside: Section[][] = [];
  let headings: Section[] = fileStatus ? [{ ...sectionOf('', -1), shown: `Status: ${fileStatus}` }] : [];
  let body: Block[] = [];
  let struckLevel = Infinity;
  for (const [index, part] of parts.entries()) {
    if (part.kind !== 'heading' && part.kind !== 'open' && part.kind !== 'close') {
      if (struckLevel === Infinity) body.push(part);
      continue;
    }
    const level = part.kind === 'heading' ? part.level : TAG_LEVEL;
    const ban = part.kind !== 'close' && level > (headings.at(-1)?.level ?? 0) ? closingBan(body) : null;
    yield* statements(ban ? body.slice(0, -1) : body, { headings, leads: [] });
    if (ban) headings = [...headings, { level: level - 0.5, text: ban, role: 'rule', shown: ban, turns: true }];
    body = [];

    if (part.kind === 'close') headings = outside.pop() ?? headings;
    else if (part.kind === 'open') {
      outside.push(headings);
      headings = [...headings, { ...sectionOf(part.text, 0), ...(part.text && { role: 'rule' }) }];
    } else {
      const isTitle = part === topHeadings[0] && (topHeadings.length === 1 || isFileName(part.text));
      const section = sectionOf(part.text, level, isTitle);
      if (level <= struckLevel) struckLevel = /^~~.*~~$/.test(part.text) ? level : Infinity;
      if (statuses.has(part)) section.shown = `${section.text} (${statuses.get(part)})`;

      const inTags = outside.length > 0 ? (outside.at(-1)?.length ?? 0) + 1 : 0;
      const above = headings
        .filter((each, at) => at < inTags || each.level < level)
        .map((each) =>
          file.isGeneral && each.role === 'title' && each.shown === each.text ? { ...each, shown: '' } : each,
        );
      const next = parts[index + 1];
      const isEmpty = !next || (next.kind === 'heading' && next.level <= level);
      if (isEmpty && section.role !== 'title' && section.role !== 'topic' && standsAlone(section.text)) {
        yield { ...part, text: section.text, type: 'semantic', context: { headings: above, leads: [] } };
      }
      headings = [...above, section];
    }
  }
  yield* statements(body, { headings, leads: [] });
}

/** A ban that closes a section's opening words is about its subsections. */
function closingBan(body: Block[]): string | null {
  const last = body.at(-1);
  const text = last?.kind === 'paragraph' ? plain(last.text) : '';
  return isBareBan(text) || (endsWithColon(text) && mayBan(text)) ? text : null;
}

/** The sections that say that they are not in force, as a superseded decision record does. Null is the whole file. */
function statusesOf(parts: Part[]): Map<Part | null, string> {
  const statuses = new Map<Part | null, string>();
  let open: (Part & { kind: 'heading' })[] = [];
  for (const part of parts) {
    if (part.kind === 'heading') open = [...open.filter(({ level }) => level < part.level), part];
    const isUnderStatus = /^status:?$/i.test(open.at(-1)?.text ?? '');
    const blocks = part.kind === 'list' ? part.items.flatMap((item) => item.blocks.slice(0, 1)) : [part];
    for (const block of blocks) {
      const text = block.kind === 'paragraph' && block.text.length < 200 ? plain(block.text) : '';
      const status = isUnderStatus ? text : (/^status: (.*)/i.exec(text)?.[1] ?? '');
      if (NOT_IN_FORCE.test(status)) statuses.set(open.at(isUnderStatus ? -2 : -1) ?? null, status.replace(/\.$/, ''));
    }
  }
  return statuses;
}

function isFileName(text: string): boolean {
  return /\.md[cx]?$/i.test(text);
}
