// A memory's text on a Markdown page. It may come from any file or agent, and must not pass for the page's structure.

/** Characters that reorder what follows them, or that hide words from a person while a model still reads them. */
const INVISIBLE =
  /[\u200b\u202a-\u202e\u2060-\u2064\u2066-\u2069]|(?<!\u{1f3f4}[\u{e0061}-\u{e007a}]{0,6})[\u{e0000}-\u{e007f}]/gu;
const LINE_END = /\r\n?|[\v\f\x85\u2028\u2029]/g;

/** With each invisible character spelled out, and one kind of line end. Flag emoji, which use tags, stay. */
export function visible(text: string): string {
  return text.replace(LINE_END, '\n').replace(INVISIBLE, (hidden) => `\\u{${hidden.codePointAt(0)!.toString(16)}}`);
}

export function onOneLine(text: string): string {
  return visible(text).replace(/\s+/g, ' ').trim();
}

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;
/** What opens a heading, a quote, a list, a rule, a table or a definition, at the start of a line. */
const BLOCK_MARK =
  /^(\s*)(#(?=#*(?:\s|$))|>|[-+*](?=\s|$)|[-=_*|:](?=[-=_*|:\s]*$)|`(?=``+[^`]*$)|~(?=~~)|\[(?=[^\]]*\]:))/;
const CODE_SPAN = /(?<![`\\])(`{1,3})(?!`).{1,1000}?(?<!`)\1(?!`)/;
const INLINE_MARK =
  /[`*~]|\\(?=[!-/:-@[-`{-~]|$)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?=[\w/!?])|&(?=#?\w+;)|\](?=[([])/u;
const SPAN_OR_MARK = new RegExp(`${CODE_SPAN.source}|${INLINE_MARK.source}`, 'gu');

/** For a page that a model reads: no line opens a block of its own, and the words are otherwise as they were said. */
export function withoutBlocks(text: string): string {
  return outsideCode(visible(text), (line) => line.replace(BLOCK_MARK, '$1\\$2'));
}

/** For a page that people render too: nothing turns into emphasis, HTML, a link or an image. Code stays code. */
export function asMarkdownText(text: string): string {
  return outsideCode(visible(text), (line) =>
    line.replace(SPAN_OR_MARK, (found, ticks?: string) => (ticks ? found : `\\${found}`)).replace(BLOCK_MARK, '$1\\$2'),
  );
}

/** Escapes the lines that are not in a code fence. A fence that is never closed counts as text. */
function outsideCode(text: string, escape: (line: string) => string): string {
  const lines = text.split('\n');
  let hasUnclosed = false;
  for (let at = 0; at < lines.length; at++) {
    const fence: string | undefined = hasUnclosed ? undefined : FENCE.exec(lines[at]!)?.[1];
    const closing: RegExp | '' | undefined = fence && new RegExp(`^ {0,3}${fence}${fence[0]}*\\s*$`);
    let end = at + 1;
    while (closing && end < lines.length && !closing.test(lines[end]!)) end++;
    if (closing && end < lines.length) at = end;
    else {
      hasUnclosed ||= Boolean(closing);
      lines[at] = escape(lines[at]!);
    }
  }
  return lines.join('\n');
}
