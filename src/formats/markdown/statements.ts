import { LIMITS } from '../../core/inputs';
import type { MemoryType } from '../../core/memory';
import type { FileFact } from '../reading';
import type { Block, Item, List, Span, Table } from './blocks';
import { inContext, introduces, isBareBan, isGroupLabel, isShort, leadOf, mayBan, type Context } from './context';
import { endsWithColon, plain, standsAlone } from './prose';
import { FURNITURE, NAMES_RULES, NAMES_STEPS, REFERS_BACK } from '../../core/language/words/documents';

/** Leaves room for a lead-in. A longer list could not be stored whole, and comes in item by item. */
const LONGEST_PROCEDURE = 0.9 * LIMITS.memory;

export type Facts = Generator<FileFact>;

/** The blocks of one section or, when `inItem`, of one bullet. */
export function* statements(blocks: Block[], context: Context, inItem = false): Facts {
  let leads: string[] = [];
  let afterLead = false;
  for (let index = 0; index < blocks.length;) {
    const block = blocks[index] as Block;
    const here = { ...context, leads: [...context.leads, ...leads] };
    if (block.kind === 'list' || block.kind === 'table') {
      yield* block.kind === 'list' ? listed(block, here) : tabled(block, here);
      const next = blocks[++index];
      // In "Never:", "Git", a list, "Code", a list, the ban is over both groups.
      afterLead =
        leads.length > 1 && isBareBan(leads[0] ?? '') && next?.kind === 'paragraph' && isGroupLabel(plain(next.text));
      // An example or a change of bullet character starts a new list, under the same lead-in.
      if (next?.kind !== 'list' && next?.kind !== 'code') leads = afterLead ? leads.slice(0, 1) : [];
      continue;
    }

    const passage = passageAt(blocks, index, inItem);
    index += passage.length;
    const last = passage.at(-1) as Block;
    const closing = last.kind === 'paragraph' ? plain(last.text) : '';
    const lead = leadTo(blocks[index], closing, inItem);
    const isOnlyLead = lead === closing && (inItem || introduces(closing) || !standsAlone(closing));
    yield* told(lead !== null && isOnlyLead ? passage.slice(0, -1) : passage, here);

    // "Never:" holds for all the paragraphs below it, until a list has had it or another label takes its place.
    if (lead !== null) leads = [...(afterLead ? leads.slice(-2) : []), lead];
    else if (block.kind !== 'code') leads = leads.filter(isBareBan);
    afterLead = lead !== null;
  }
}

/** What a paragraph passes on to the block below it, or null if it does not introduce that block. */
function leadTo(next: Block | undefined, text: string, inItem: boolean): string | null {
  if (text === '' || next === undefined) return null;
  const isLead =
    next.kind === 'paragraph' ? endsWithColon(text) || isBareBan(text) : inItem || introduces(text) || mayBan(text);
  return isLead ? leadOf(text) : null;
}

/** A paragraph or code block, with the code and the remarks that belong to it. */
function passageAt(blocks: Block[], start: number, inItem: boolean): Block[] {
  const belongs = (block?: Block): boolean =>
    block?.kind === 'code' || (block?.kind === 'paragraph' && (inItem || REFERS_BACK.test(plain(block.text))));
  let end = start + 1;
  while (belongs(blocks[end])) end++;
  return blocks.slice(start, end);
}

function* told(passage: Block[], context: Context): Facts {
  const [first, last] = [passage[0], passage.at(-1)];
  if (!first || !last) return;
  const text = passage.map(rendered).join('\n');
  if (FURNITURE.some((pattern) => pattern.test(text))) return;
  const hasCode = passage.some(({ kind }) => kind === 'code');
  const content = inContext(text, context, first.kind === 'code' && context.leads.length === 0);
  yield fact({ line: first.line, endLine: last.endLine }, content, hasCode ? 'procedural' : 'semantic');
}

function* listed(list: List, context: Context): Facts {
  const label = context.leads.at(-1) ?? context.headings.at(-1)?.text ?? '';
  const isNumberedSteps = list.numbered && !NAMES_RULES.test(label);
  const isProcedure = isNumberedSteps || ((list.numbered || context.leads.length > 0) && NAMES_STEPS.test(label));
  const isContents = list.items.every((item) => FURNITURE.some((pattern) => pattern.test(openingOf(item))));
  if (isContents && list.items.every(({ blocks }) => blocks.length <= 1)) return;
  if (isProcedure && list.items.length > 1 && rendered(list).length < LONGEST_PROCEDURE) {
    yield fact(list, inContext(rendered(list), context, context.leads.length === 0), 'procedural');
    return;
  }
  // A bullet that is only a label, such as "Never:", leads the bullets that its writer did not indent.
  let leads = context.leads;
  for (const item of list.items) {
    const text = openingOf(item);
    const isLabel = item.blocks.length === 1 && item !== list.items.at(-1) && endsWithColon(text) && isShort(text);
    if (isLabel) leads = [...context.leads, text];
    else yield* statements(item.blocks, endsWithColon(text) ? context : { ...context, leads }, true);
  }
}

function openingOf({ blocks: [first] }: Item): string {
  return first ? rendered(first) : '';
}

function* tabled({ rows: [header, ...rows] }: Table, context: Context): Facts {
  for (const row of rows) {
    const cells = row.cells.map((cell, column) => [plain(header?.cells[column] ?? ''), plain(cell)]);
    const filled = cells.filter(([, value]) => value !== '');
    const text = filled.map(([name, value]) => (name ? `${name}: ${value}` : value)).join('; ');
    if (text !== '') yield fact(row, inContext(text, context, true));
  }
}

/** A block as Markdown again, in one style whatever the file's. */
function rendered(block: Block): string {
  switch (block.kind) {
    case 'heading':
    case 'paragraph':
      return plain(block.text);
    case 'code':
      return block.text;
    case 'table':
      return block.rows.map(({ cells }) => `| ${cells.map(plain).join(' | ')} |`).join('\n');
    case 'list':
      return block.items
        .map((item, index) => {
          const bullet = block.numbered ? `${index + 1}. ` : '- ';
          const text = item.blocks.map(rendered).join('\n');
          return bullet + text.replace(/\n(?=.)/g, `\n${' '.repeat(bullet.length)}`);
        })
        .join('\n');
  }
}

export function fact({ line, endLine }: Span, content: string, type: MemoryType = 'semantic'): FileFact {
  return { line, endLine, content, type };
}
