import { LIMITS } from '../../core/inputs';
import { FURNITURE, NAMES_RULES, NAMES_STEPS, REFERS_BACK } from '../../core/language/words/documents';
import type { Block, Item, List } from '../../core/markdown/blocks';
import { endsWithColon, isBoldLabel, plain } from '../../core/markdown/inline';
import type { Context, Lead, Statement } from './context';
import { introduces, isBareBan, isGroupLabel, isOneStatement, isShort, leadOf, mayBan, placeOf } from './leads';
import { standsAlone } from './notes';
import { rowsOf } from './tables';
import { LONGEST_LABEL } from './wording';

/** Leaves room for a lead-in. A longer list could not be stored whole, and comes in item by item. */
const LONGEST_PROCEDURE = 0.9 * LIMITS.memory;
/** A longer list is too much to find, or to fit in a budget, as one rule. */
const LONGEST_WHOLE_LIST = 1200;

type Statements = Generator<Statement>;

/** The blocks of one section or, when `inItem`, of one bullet. */
export function* statements(blocks: Block[], context: Context, inItem = false): Statements {
  let { label } = context;
  let leads: Lead[] = [];
  let afterLead = false;
  /** A lead-in that is one statement with the list below it, and what it says by itself. */
  let opening: { passage: Block[]; context: Context; told: Statement[] } | undefined;
  for (let index = 0; index < blocks.length;) {
    const block = blocks[index] as Block;
    const isBold = block.kind === 'paragraph' && isBoldLabel(block.text);
    if (isBold && !inItem) label = undefined;
    const here = { ...context, label, leads: [...context.leads, ...leads] };
    if (block.kind === 'list' || block.kind === 'table') {
      const found = block.kind === 'list' ? listed(block, here) : rowsOf(block, here);
      yield* opening ? whole([...opening.passage, block], opening.context, [...opening.told, ...found]) : found;
      opening = undefined;
      const next = blocks[++index];
      // In "Never:", "Git", a list, "Code", a list, the ban is over both groups.
      afterLead =
        leads.length > 1 &&
        isBareBan(leads[0]?.text ?? '') &&
        next?.kind === 'paragraph' &&
        isGroupLabel(plain(next.text));
      // An example or a change of bullet character starts a new list, under the same lead-in.
      if (next?.kind !== 'list' && next?.kind !== 'code') leads = afterLead ? leads.slice(0, 1) : [];
      continue;
    }

    const passage = passageAt(blocks, index, inItem);
    index += passage.length;
    const [last, next] = [passage.at(-1) as Block, blocks[index]];
    const closing = last.kind === 'paragraph' ? plain(last.text) : '';
    const lead = leadTo(next, closing, inItem);
    if (isBold && lead === null && passage.length === 1 && next && !standsAlone(closing)) {
      label = closing;
      continue;
    }

    const isOnlyLead =
      lead === closing && lead.length <= LONGEST_LABEL && (inItem || introduces(closing) || !standsAlone(closing));
    const said = told(isOnlyLead ? passage.slice(0, -1) : passage, here);
    const items = next?.kind === 'list' ? next.items.map(openingOf) : [''];
    const fits =
      next?.kind === 'list' && rendered(next).length <= (next.numbered ? LONGEST_PROCEDURE / 2 : LONGEST_WHOLE_LIST);
    if (
      lead !== null &&
      fits &&
      (isOneStatement(closing, items, inItem) || (isProcedure(next, lead, true) && introduces(closing)))
    ) {
      opening = { passage, context: { ...here, leads: afterLead ? here.leads : context.leads }, told: said };
    } else yield* said;

    // "Never:" holds for all the paragraphs below it, until a list has had it or another label takes its place.
    if (lead !== null) {
      const runsOn = next?.kind === 'paragraph' && !isShort(lead) && !endsWithColon(next.text);
      const place = runsOn ? 'content' : placeOf(lead, !inItem && !isOnlyLead);
      leads = [...(afterLead ? leads.slice(-2) : []), { text: lead, place }];
    } else if (block.kind !== 'code') leads = leads.filter(({ text }) => isBareBan(text));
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
  const belongs = (block?: Block, above?: Block): boolean => {
    if (block?.kind !== 'paragraph') return block?.kind === 'code';
    const isAnnounced = above?.kind === 'paragraph' && above.text.length > LONGEST_LABEL && endsWithColon(above.text);
    return inItem || (isAnnounced && !endsWithColon(block.text)) || REFERS_BACK.test(plain(block.text));
  };
  let end = start + 1;
  while (belongs(blocks[end], blocks[end - 1])) end++;
  return blocks.slice(start, end);
}

function told(passage: Block[], context: Context): Statement[] {
  const [first, last] = [passage[0], passage.at(-1)];
  if (!first || !last) return [];
  const text = passage.map(rendered).join('\n').trim();
  if (isFurniture(text)) return [];
  const type = passage.some(({ kind }) => kind === 'code') ? 'procedural' : 'semantic';
  const isFragment = first.kind === 'code' && context.leads.length === 0;
  return [{ line: first.line, endLine: last.endLine, text, type, context, isFragment }];
}

function whole(blocks: Block[], context: Context, parts: Statement[]): Statement[] {
  if (parts.length === 0) return [];
  const isSteps = parts.some(({ type }) => type === 'procedural');
  return told(blocks, context).map((statement) => ({ ...statement, type: isSteps ? 'procedural' : 'semantic', parts }));
}

function isFurniture(text: string): boolean {
  return text.length <= LIMITS.memory && FURNITURE.some((pattern) => pattern.test(text));
}

function isProcedure(list: List, label: string, hasLead: boolean): boolean {
  const isNumberedSteps = list.numbered && !NAMES_RULES.test(label);
  return list.items.length > 1 && (isNumberedSteps || ((list.numbered || hasLead) && NAMES_STEPS.test(label)));
}

function* listed(list: List, context: Context): Statements {
  const label = context.leads.at(-1)?.text ?? context.headings.at(-1)?.text ?? '';
  if (list.items.every((item) => isFurniture(openingOf(item)) && item.blocks.length <= 1)) return;
  if (isProcedure(list, label, context.leads.length > 0) && rendered(list).length < LONGEST_PROCEDURE) {
    const { line, endLine } = list;
    yield { line, endLine, text: rendered(list), type: 'procedural', context, isFragment: context.leads.length === 0 };
    return;
  }
  // A bullet that is only a label, such as "Never:", leads the bullets that its writer did not indent.
  let leads = context.leads;
  for (const item of list.items) {
    const text = openingOf(item);
    const isLabel = item.blocks.length === 1 && item !== list.items.at(-1) && endsWithColon(text) && isShort(text);
    if (isLabel) leads = [...context.leads, { text, place: placeOf(text, false) }];
    else if (!isStruck(item))
      yield* statements(item.blocks, endsWithColon(text) ? context : { ...context, leads }, true);
  }
}

/** What is left of a bullet that was struck through is at most a remark on that: "(obsolete)". */
function isStruck({ blocks: [first] }: Item): boolean {
  return first?.kind === 'paragraph' && first.text.startsWith('~~') && /^(?:\(.*\))?\.?$/.test(plain(first.text));
}

function openingOf({ blocks: [first] }: Item): string {
  return first ? rendered(first) : '';
}

/** A block as Markdown again, in one style whatever the file's. */
export function rendered(block: Block): string {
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
        .filter((item) => !isStruck(item))
        .map((item, index) => {
          const bullet = block.numbered ? `${index + 1}. ` : '- ';
          const text = item.blocks.map(rendered).join('\n');
          return bullet + text.replace(/\n(?=.)/g, `\n${' '.repeat(bullet.length)}`);
        })
        .join('\n');
  }
}
