const TAG = /(<\/?private\s*>)/i;
const VERB = '(?:remember|memori[sz]e|retain|store|save|record|keep)';
const WHAT = String.raw`(?:(?:any of )?(?:that|this|it|the above|the following|what I (?:just )?(?:said|wrote))(?: (?:part|bit|one|info|information|detail|fact|message))?)`;
const WHERE = '(?: (?:in|to|into) (?:your )?(?:memory|memories|notes|soul)| anywhere)?';
/** "Please don't remember that", but neither "I don't remember that" nor "Don't store this in a cookie". */
const REQUEST = new RegExp(
  String.raw`(?:^|[.,;:!?(–—-] ?|\b(?:please|pls|but|and|just|so) )(?:(?:do not|don['’]?t|never|no need to) ${VERB} ${WHAT}${WHERE}|forget (?:that )?I said (?:that|this)|(?:(?:this|that)(?: is|['’]s) |keep (?:this|that) )?off the record)(?:,? (?:please|pls|though|either))?(?=[ \t]*(?:[.,;:!)–—]|- |$))`,
  'im',
);

/** Without what stands between `<private>` and `</private>`. A tag that is never closed hides all the rest. */
export function withoutPrivateSpans(text: string): string {
  let depth = 0;
  return text
    .split(TAG)
    .map((piece, index, pieces) => {
      if (index % 2 === 0) return depth === 0 ? piece : '';
      // Written as code, the tag is being talked about.
      if (pieces[index - 1]!.endsWith('`') && pieces[index + 1]!.startsWith('`')) return depth === 0 ? piece : '';
      depth = Math.max(0, depth + (piece[1] === '/' ? -1 : 1));
      return '';
    })
    .join('');
}

/**
 * A person's messages without each paragraph that asks not to be remembered. A request that stands alone is about the
 * paragraph before it, or about the whole message before it if it opens its own. One that ends in a colon points ahead.
 */
export function withoutOffTheRecord(messages: string[]): string[] {
  const kept: string[] = [];
  for (const message of messages) {
    if (!REQUEST.test(message)) {
      kept.push(message);
      continue;
    }
    const paragraphs = message.trim().split(/\n\s*\n/);
    const dropped = new Set<number>();
    paragraphs.forEach((paragraph, index) => {
      const request = REQUEST.exec(paragraph);
      if (!request) return;
      dropped.add(index);
      const after = paragraph.slice(request.index + request[0].length).trim();
      const opens = paragraph.slice(0, request.index).split(/\s+/).length <= 2;
      const pointsAhead = after.startsWith(':') || (opens && /record$/i.test(request[0]) && after.length > 1);
      if (after === ':') dropped.add(index + 1);
      else if (!opens || pointsAhead) return;
      else if (index > 0) dropped.add(index - 1);
      else kept.pop();
    });
    kept.push(paragraphs.filter((_, index) => !dropped.has(index)).join('\n\n'));
  }
  return kept;
}
