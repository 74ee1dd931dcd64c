// Redacting too much loses a fact, so a value goes only when its shape or its name says that it is a secret. Every
// pattern in this folder starts at the edge of a run or has a bounded reach, which keeps the time linear.

import { secretsAfterNames } from './assignments';
import { secretsByLayout } from './layout';
import { secretsByShape } from './shapes';
import { REDACTED, type Span } from './values';

export { REDACTED };

export interface Redaction {
  text: string;
  count: number;
}

/** Replaces keys, tokens, private keys and passwords by `[REDACTED]`. Redacting the result again finds nothing. */
export function redact(text: string): Redaction {
  return replaceSecrets(text, () => REDACTED);
}

/** As `redact`, with a mark for each line of a secret, so that every other line keeps its number. */
export function redactKeepingLines(text: string): Redaction {
  return replaceSecrets(text, (secret) =>
    secret
      .split(/\r\n|\r|\n/)
      .fill(REDACTED)
      .join('\n'),
  );
}

function replaceSecrets(text: string, markFor: (secret: string) => string): Redaction {
  const spans = joined([...secretsByShape(text), ...secretsAfterNames(text), ...secretsByLayout(text)]);
  let from = 0;
  let clean = '';
  for (const { start, end } of spans) {
    clean += text.slice(from, start) + markFor(text.slice(start, end));
    from = end;
  }
  return { text: clean + text.slice(from), count: spans.length };
}

/** One secret is often found twice, by its shape and by its name. */
function joined(spans: Span[]): Span[] {
  const apart: Span[] = [];
  for (const span of spans.sort((one, other) => one.start - other.start)) {
    const last = apart.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else apart.push(span);
  }
  return apart;
}
