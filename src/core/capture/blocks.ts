import { fencedLines, parseBlocks, type Block as MarkdownBlock, type Paragraph } from '../markdown/blocks';
import { blankComments, frontMatterEnd } from '../markdown/hidden';
import { isBoldLabel, plain, withoutLinkTargets } from '../markdown/inline';
import { withoutMachineOutput } from './machine-text';

/** A paragraph or a list item, with the text above it that it may depend on. */
export interface Block {
  text: string;
  kind: 'paragraph' | 'bullet' | 'step';
  heading: string;
  /** For a list item, the line that introduces its list ("Never:"). Otherwise empty. */
  lead: string;
}

const DANGLING = /(?:,|\b(?:a|an|the|and|or|but|of|to|in|for|with|from|by|at|is|are|not|than))$/;
const BULLET = /^\s*(?:[-*+]|\d{1,3}[.)])\s/;

export function splitBlocks(text: string): Block[] {
  const lines = proseLines(text);
  const blocks: Block[] = [];
  let heading = '';
  /** The paragraph that introduces the lists below it. */
  let intro = '';

  const addMessage = (message: string): void => {
    const words = wordsOf(message);
    if (isBoldLabel(message)) heading = words;
    else blocks.push({ text: words, kind: 'paragraph', heading, lead: '' });
    intro = words.endsWith(':') ? words : '';
  };

  const visit = (block: MarkdownBlock, parent?: string): void => {
    if (block.kind === 'heading') [heading, intro] = [wordsOf(block.text).replace(/:$/, ''), ''];
    else if (block.kind === 'paragraph') messagesOf(block, lines, false).forEach(addMessage);
    else if (block.kind === 'table') block.rows.forEach(({ cells }) => addMessage(cells.join(' | ')));
    else if (block.kind === 'list') {
      for (const item of block.items) {
        const [first, ...rest] = item.blocks;
        const [opening = '', ...below] = first?.kind === 'paragraph' ? messagesOf(first, lines, true) : [];
        const words = wordsOf(opening);
        if (words)
          blocks.push({ text: words, kind: block.numbered ? 'step' : 'bullet', heading, lead: parent ?? intro });
        below.forEach(addMessage);
        for (const inner of words ? rest : item.blocks) visit(inner, words.endsWith(':') ? words : parent);
      }
    }
  };
  for (const block of parseBlocks(lines.join('\n'))) visit(block);
  return blocks;
}

/** Code, front matter, comments and logs become blank lines, and the rest reads as its writer meant it. */
function proseLines(text: string): string[] {
  const all = text.split('\n');
  all.fill('', 0, all[0] === '---' ? frontMatterEnd(all) : 0);
  // People paste a fence at any indent.
  const spoken = all.map((line) => line.replace(/^\s*(?=```|~~~)/, ''));
  const fenced = fencedLines(spoken);
  blankComments(spoken, fenced);
  return withoutMachineOutput(spoken.map((line, index) => (fenced[index] ? '' : line))).map((line) => {
    const bulleted = line.replace(/^(\s*)•(?=\s)/, '$1-');
    // In chat an indent makes no code, and a row of dashes no heading of the line above.
    return BULLET.test(bulleted) ? bulleted : /^\s*[=-]+\s*$/.test(line) ? '' : line.replace(/^\s+/, ' ');
  });
}

/** In chat a line is often a message of its own, where Markdown folds it into the paragraph above. */
function messagesOf({ text, line: first }: Paragraph, source: string[], inItem: boolean): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  const messages: string[] = [];
  for (const [index, line] of lines.entries()) {
    const isIndented = inItem && messages.length === 1 && /^\s/.test(source[first + index - 1] ?? '');
    const previous = lines[index - 1];
    const runsOn =
      previous !== undefined &&
      !isBoldLabel(previous) &&
      !isBoldLabel(line) &&
      (isIndented || isWrapped(previous, line));
    messages.push(runsOn ? `${messages.pop()} ${line}` : line);
  }
  return messages;
}

function isWrapped(previous: string, line: string): boolean {
  if (DANGLING.test(previous.slice(-10))) return true;
  return previous.length >= 60 && !/[.!?:]$/.test(previous) && /[.!?:](?:\s|$)/.test(line);
}

function wordsOf(markdown: string): string {
  return withoutLinkTargets(plain(markdown));
}
