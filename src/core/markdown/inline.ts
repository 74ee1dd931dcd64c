const CODE = '(?<ticks>`{1,4})[^`]{1,500}\\k<ticks>';
const BOLD = String.raw`(?<![\w*/])\*\*(?![\s/*])(?<bold>(?:\x60[^\x60]{1,200}\x60|[^\x60]){1,500}?)(?<![\s/])\*\*`;
const UNSAID = String.raw` ?<!--.{0,500}?-->|(?<!~)~~(?![\s~])[^~]{1,2000}(?<!\s)~~ ?`;
const CODE_OR_MARKUP = new RegExp(`${CODE}|${BOLD}|${UNSAID}`, 'g');
const CODE_OR_LINK = new RegExp(String.raw`${CODE}|\[([^[\]]{1,200})\]\([^()\s]{1,500}\)`, 'g');

/** A paragraph on one line, without its bold marks, its comments and what is struck through. */
export function plain(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trim().replace(/ ?\\$/, ''))
    .join(' ')
    .replace(CODE_OR_MARKUP, (match, ticks?: string, bold?: string) => (ticks ? match : (bold ?? '')))
    .trim();
}

export function withoutLinkTargets(text: string): string {
  return text.replace(CODE_OR_LINK, (match, _ticks, label?: string) => label ?? match);
}

export function endsWithColon(text: string): boolean {
  return /[:：][*_]{0,2}$/.test(text.slice(-3));
}

/** A line in bold that names what follows, as a heading would. A sentence in bold is only stressed. */
export function isBoldLabel(line: string): boolean {
  return /^\*\*[^*]{0,60}[^*.!?。:：]\*\*$/.test(line);
}
