import { kindsOf, rivalriesOf } from '../words/kinds';
import { ADJECTIVES, QUALIFIERS } from '../words/nouns';
import { areOpposites } from '../words/opposites';
import { MULTIPLES } from '../words/quantities';
import { LIGHT_VERBS, LIGHT_WORDS } from '../words/verbs';
import type { Term, Word } from './word';

/** How two different words are alternatives to each other. */
export type Likeness = 'numbers' | 'opposites' | 'rivals' | 'kin';

export function likenessOf(a: Word, b: Word): Likeness | undefined {
  if (isNumeric(a) && isNumeric(b)) return 'numbers';
  if (areOpposites(a.sense, b.sense)) return 'opposites';
  if (shareGroup(rivalriesOf, a, b)) return 'rivals';
  if (shareGroup(kindsOf, a, b) || [a, b].every(({ text }) => text.endsWith('-based'))) return 'kin';
  return a.key !== b.key && /\d/.test(a.key) && withoutDigits(a) === withoutDigits(b) ? 'numbers' : undefined;
}

export function areEquivalent(from: Term[], to: Term[]): boolean {
  return (
    [...from, ...to].every(isLightVerb) ||
    (from.length + to.length > 2 && amountOf(from) !== undefined && amountOf(from) === amountOf(to))
  );
}

function amountOf([number, unit, ...rest]: Term[]): string | undefined {
  const [factor, base] = unit ? (MULTIPLES.get(unit.key) ?? []) : [1, ''];
  const value = Number(number?.key) * (factor ?? NaN);
  return Number.isNaN(value) || rest.length > 0 ? undefined : `${value} ${base}`;
}

export function isNumeric({ shape, key }: Word): boolean {
  return shape === 'number' || shape === 'unit' || /^\$?\d[\d.]*[a-z]{0,2}$|^v?\d+\.\d/.test(key);
}

/** Whether the lists know what sort of thing this is. */
export function isOfKnownKind(word: Word): boolean {
  return rivalriesOf(groupKey(word)).length > 0 || kindsOf(groupKey(word)).length > 0;
}

/** "Store" and "host" are light as verbs, but not as nouns. */
export function isLight(term: Term): boolean {
  return isLightVerb(term) || (term.shape === 'plain' && LIGHT_WORDS.has(term.sense));
}

export function isLightVerb({ shape, key, part, text }: Term): boolean {
  return shape === 'plain' && LIGHT_VERBS.has(key) && (part === 'verb' || /(?:ed|ing)$/.test(text));
}

function shareGroup(groupsOf: (key: string) => string[][], a: Word, b: Word): boolean {
  return groupsOf(groupKey(a)).some((group) => groupsOf(groupKey(b)).includes(group));
}

/** `snake_case` is listed as `snakecas`, like the other ways to write it. */
function groupKey({ sense }: Word): string {
  return sense.endsWith('_case') ? `${sense.slice(0, -5)}cas` : sense;
}

/** What `node:18-alpine` and `node:20.1-alpine` have in common. */
function withoutDigits({ key }: Word): string {
  return key.replace(/\d[\d.]*/g, '0');
}

/** A proper name or a piece of code. */
export function isNamed({ shape, pause, span, text }: Word): boolean {
  return shape === 'name' || shape === 'code' || span >= 0 || (pause === ':' && /^[A-Z]/.test(text));
}

/** A sentence's first word has a capital anyway. It may be a name if it opens a subject, and is no plural or adjective. */
export function opensAsName({ index, part, text, key }: Term, { terms }: { terms: Term[] }): boolean {
  if (index > 0 || !/^[A-Z]/.test(text)) return false;
  if (terms[1]?.shape === 'name' && terms[1].pause === '' && part !== 'verb') return true;
  const isModifier = terms[1]?.role === 'content' && terms[1].part !== 'verb';
  return (
    part === 'subject' &&
    !text.endsWith('s') &&
    !(isModifier && (ADJECTIVES.has(key) || /(?:ing|ed|al|ive)$/.test(text)))
  );
}

/** "Staging" and "production", "upload" and "download". */
export function areCases(a: Word, b: Word): boolean {
  return QUALIFIERS.has(a.sense) && QUALIFIERS.has(b.sense);
}
