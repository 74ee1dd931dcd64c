import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractClaims } from '../../../src/core/capture/extract';
import { messagesIn } from '../../../src/core/capture/messages';

export function readSentences(file) {
  let label;
  return readFileSync(join(__dirname, file), 'utf8')
    .split('\n')
    .flatMap((text) => {
      const section = /^\[(semantic|procedural|social|noise)\]$/.exec(text);
      if (section) label = section[1];
      return section || !label || !text ? [] : [{ text, label }];
    });
}

/** Each sentence is extracted alone, and counts as stored when it yields a fact. */
export function measure(file) {
  const rows = readSentences(file).map((row) => ({
    ...row,
    got: extractClaims(messagesIn([row.text])).find(({ type }) => type)?.type ?? 'noise',
  }));
  const facts = rows.filter(({ label }) => label !== 'noise');
  const stored = rows.filter(({ got }) => got !== 'noise');
  const hits = stored.filter(({ label }) => label !== 'noise');
  return {
    facts: facts.length,
    noise: rows.length - facts.length,
    precision: hits.length / stored.length,
    recall: hits.length / facts.length,
    typed: hits.filter(({ label, got }) => label === got).length / hits.length,
    misses: rows.filter(({ label, got }) => label !== got),
  };
}
