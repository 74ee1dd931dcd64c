import { IRREGULAR_FORMS, UNINFLECTED } from './words/irregular';

/**
 * One key for all the inflections of a lower-case English word: `caches`, `cached` and `caching` give `cach`.
 * A full stemmer goes too far for deciding that two facts are one: it joins `production` with `product`.
 */
export function uninflect(word: string): string {
  const irregular = IRREGULAR_FORMS.get(word);
  if (irregular === undefined && !'sdge'.includes(word.at(-1) ?? '')) return word;
  if (irregular === undefined && (UNINFLECTED.has(word) || !/^[a-z]{4,}$/.test(word))) return word;
  const base = irregular ?? withoutTense(withoutPlural(word));
  return base.length > 3 && base.endsWith('e') && !isShort(base.slice(0, -1)) ? base.slice(0, -1) : base;
}

function withoutPlural(word: string): string {
  if (word.length > 4 && word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  if (/(?:x|ss|sh|ch)es$/.test(word)) return word.slice(0, -2);
  return /[^su]s$/.test(word) ? word.slice(0, -1) : word;
}

function withoutTense(word: string): string {
  if (word.endsWith('ied')) return `${word.slice(0, -3)}y`;
  const suffix = word.endsWith('ing') ? 3 : word.endsWith('ed') && !word.endsWith('eed') ? 2 : 0;
  const base = word.slice(0, word.length - suffix);
  if (suffix === 0 || base.length < 3 || !/[aeiouy]/.test(base)) return word;
  if (/([bdgmnprt])\1$|..(?:[bcdnv]e|tro)ll$/.test(base)) return base.slice(0, -1);
  return isShort(base) ? `${base}e` : base;
}

/** After one short syllable a final `e` tells words apart: `plan` and `plane`, `not` and `note`. */
function isShort(base: string): boolean {
  return /^[^aeiou]*[aeiouy][^aeiouwxy]$/.test(base);
}
