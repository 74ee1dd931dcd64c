// The parts of a Markdown file that its readers never see.

/** The index of the first line after the front matter, or 0 where there is none. */
export function frontMatterEnd(lines: readonly string[]): number {
  const start = lines.findIndex((line) => line !== '');
  const rule = lines[start];
  if (rule !== '---' && rule !== '+++') return 0;
  const end = lines.findIndex((line, index) => index > start && (line === rule || line === '...'));
  const first = lines.slice(start + 1, end).find((line) => line !== '' && !line.startsWith('#'));
  const hasKeys = first === undefined || /^(?:[a-z_"'][\w"'.-]*\s*[:=]|[\w-]+\s*[:=]\s*\S)/.test(first);
  return end !== -1 && hasKeys ? end + 1 : 0;
}

/** Empties the comments that start a line outside code. One that is never closed is text. */
export function blankComments(lines: string[], fenced: readonly boolean[]): void {
  const lastClose = lines.findLastIndex((line) => line.includes('-->'));
  let inComment = false;
  for (let index = 0; index <= lastClose; index++) {
    const line = lines[index] ?? '';
    inComment ||= !fenced[index] && line.trimStart().startsWith('<!--');
    if (!inComment) continue;
    const close = line.indexOf('-->');
    lines[index] = close === -1 ? '' : line.slice(close + 3).trim();
    inComment = close === -1;
  }
}
