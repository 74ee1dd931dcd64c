import { SENTENCE_OPENERS } from './words/documents';

const ABBREVIATION = String.raw`\b(?:[Ee]\.g|[Ii]\.e|[Vv]s|[Ee]tc|[Aa]pprox|[Ii]ncl|[Cc]f|[Mm]rs?|Ms|[Dd]r)`;
/** Code is matched so that the marks in it are passed over. */
const CODE_OR_END = new RegExp(
  '`[^`]{1,300}`|' + String.raw`(?<end>(?<!${ABBREVIATION}|\s)[.!?]["')]?(?=\s)|[。！？])`,
  'g',
);

/**
 * Cuts text at the ends of its sentences. In `prose` the next one must not start with a small letter, and an initial
 * ends none. People seldom capitalise in `chat`, which is also why Intl.Segmenter will not do.
 */
export function sentencesOf(text: string, style: 'prose' | 'chat' = 'prose'): string[] {
  const sentences: string[] = [];
  let from = 0;
  for (const { 0: mark, index, groups } of text.matchAll(CODE_OR_END)) {
    const end = index + mark.length;
    if (groups?.end === undefined || isInitialism(text, end) || (style === 'prose' && runsOn(text, index, end)))
      continue;
    sentences.push(text.slice(from, end));
    from = end;
  }
  return [...sentences, text.slice(from)].map((sentence) => sentence.trim()).filter(Boolean);
}

/** "3 p.m. Friday" goes on, and "at 3 p.m. We then…" does not. */
function isInitialism(text: string, end: number): boolean {
  if (!/(?:^|[\s\d])(?:[A-Za-z]\.){2,3}$/.test(text.slice(Math.max(0, end - 7), end))) return false;
  const next = /^\s+([A-Z][a-z']*)\b/.exec(text.slice(end, end + 20))?.[1];
  return !next || !SENTENCE_OPENERS.has(next.toLowerCase());
}

function runsOn(text: string, mark: number, end: number): boolean {
  if (!/\s/.test(text.charAt(end))) return false;
  const next = text
    .slice(end, end + 4)
    .trimStart()
    .charAt(0);
  const opensSentence = next === '`' || next !== next.toLowerCase();
  return !opensSentence || /(?:^|[ .])(?:[A-Z]|St)\.$/.test(text.slice(Math.max(0, mark - 3), end));
}

/** Whether the text closes with the end of a sentence, perhaps inside brackets, quotes or emphasis. */
export function endsSentence(text: string): boolean {
  return /[.!?。！？][)"'*_]{0,2}$/.test(text.slice(-3));
}
