import { wordKey, type Token } from '../tokenize';
import { alternativesTo } from '../words/kinds';
import { MULTIPLES, NUMBER_WORDS, UNITS } from '../words/quantities';
import { senseOf } from '../words/synonyms';

/** Takes apart the tokens that say what two words would, so that both spellings align. */
export function splitCompounds(tokens: Token[]): Token[] {
  const result: Token[] = [];
  for (const token of tokens) {
    const parts = token.quoted ? undefined : token.kind === 'code' ? splitVersion(token) : splitAmount(token);
    if (parts) result.push(...parts);
    else result.push(token);
  }
  return result;
}

/** "postgres16" is "Postgres 16". Only a known tool is split, since `utf8` and `k8s` are whole names. */
function splitVersion(token: Token): Token[] | undefined {
  const [, name, version] = /^([a-z]{2,})(\d[\d.]*)$/i.exec(token.text) ?? [];
  const key = name && wordKey(name.toLowerCase());
  if (!key || !version || alternativesTo(senseOf(key) ?? key).length === 0) return undefined;
  return [
    { ...token, kind: 'word', text: name, key },
    { ...token, kind: 'number', text: version, key: version, start: token.start + name.length },
  ];
}

/** "Two-week" is "2 weeks". */
function splitAmount(token: Token): Token[] | undefined {
  const at = token.text.indexOf('-');
  if (at < 0) return undefined;
  const [count, name] = [token.text.slice(0, at), token.text.slice(at + 1)];
  const [number, unit] = [NUMBER_WORDS.get(count.toLowerCase()), UNITS.get(name)];
  if (!number || !unit || !MULTIPLES.has(unit)) return undefined;
  return [
    { ...token, kind: 'number', text: count, key: number },
    { ...token, kind: 'unit', text: name, key: unit, start: token.start + at + 1 },
  ];
}
