import { plainWords } from '../../core/language/scan';
import { endsSentence } from '../../core/language/sentences';
import { FINITE_VERBS, POINTS_AHEAD, REFERS_BACK, SENTENCE_OPENERS } from '../../core/language/words/documents';
import type { Block, Paragraph } from '../../core/markdown/blocks';
import { endsWithColon, isBoldLabel, plain } from '../../core/markdown/inline';
import type { Part } from './outline';

const DEFINITION = /^(?:`[^`]+`|[^\s:]+(?: [^\s:]+){0,2})(?::| [-–—]) /;
/** No one wraps prose this narrowly, so a shorter line was ended on purpose. */
const NARROWEST_WRAP = 56;

/** Whether the text says something with no heading above it. In doubt it does not. */
export function standsAlone(text: string): boolean {
  if (REFERS_BACK.test(text)) return false;
  const words = plainWords(text.slice(0, 400));
  const opens = /^\p{L}/u.test(text) && SENTENCE_OPENERS.has(words[0] ?? '');
  if (DEFINITION.test(text) || words.length < 2) return false;
  const hasVerb = words.slice(1).some((word) => FINITE_VERBS.has(word));
  return opens || hasVerb || (/^\p{Lu}/u.test(text) && words.length >= (endsSentence(text) ? 4 : 6));
}

/** The lines of a paragraph that introduces a list stay together, or all but its last would be cut off from that list. */
export function withNotesApart(parts: Part[]): Part[] {
  return parts.flatMap((part, index): Part[] => {
    if (part.kind !== 'paragraph') return [part];
    const text = plain(part.text);
    const leadsEarly = parts[index + 1]?.kind === 'list' && POINTS_AHEAD.test(text) && !endsWithColon(text);
    return leadsEarly ? [part] : splitNotes(part);
  });
}

/** Notes with one statement to a line and no bullets, as a list. A line that ends in a colon leads those below it. */
function splitNotes(paragraph: Paragraph): Block[] {
  const lines = paragraph.text.split('\n').map((line) => line.trim());
  if (lines.length === 1 || !lines.slice(1).every((line, index) => startsAfresh(line, lines[index] ?? ''))) {
    return [paragraph];
  }

  const notes: Paragraph[] = [];
  lines.forEach((text, index) => {
    const line = paragraph.line + index;
    const last = notes.at(-1);
    if (last && REFERS_BACK.test(text)) Object.assign(last, { text: `${last.text}\n${text}`, endLine: line });
    else notes.push({ kind: 'paragraph', line, endLine: line, text });
  });

  const blocks: Block[] = [];
  for (const note of notes) {
    const last = blocks.at(-1);
    const item = { line: note.line, endLine: note.endLine, blocks: [note] };
    const isLabel = (text: string): boolean => endsWithColon(text) || isBoldLabel(text);
    if (isLabel(note.text)) blocks.push(note);
    else if (last?.kind === 'list') last.items.push(item);
    else if (last?.kind === 'paragraph' && isLabel(last.text)) {
      blocks.push({ kind: 'list', line: note.line, endLine: paragraph.endLine, numbered: false, items: [item] });
    } else blocks.push(note);
  }
  return blocks;
}

function startsAfresh(line: string, previous: string): boolean {
  if (endsWithColon(previous)) return true;
  const last = plainWords(previous.slice(-20)).at(-1) ?? '';
  const isCutShort =
    /[,;(]$/.test(previous) ||
    /^(?:a|an|and|are|as|at|by|for|from|in|is|never|not|of|on|or|than|the|to|use|with)$/.test(last);
  if (endsSentence(previous)) return !/^\p{Ll}/u.test(line);
  if (isCutShort || (endsSentence(line) && !/^\p{Lu}/u.test(line))) return false;
  if (/^\p{Ll}/u.test(line)) return /^\p{Ll}/u.test(previous) && previous.length < NARROWEST_WRAP;
  return previous.length < NARROWEST_WRAP || (/^\p{Lu}/u.test(line) && SENTENCE_OPENERS.has(plainWords(line)[0] ?? ''));
}
