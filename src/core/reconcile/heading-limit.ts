import { contentTerms } from '../language/terms';
import { ENVIRONMENTS } from '../language/words/conversation';
import { LIMITING_HEADING } from '../language/words/documents';
import type { StoredMemory } from '../memory';

/** A heading such as `vendor/` or `api.ts` is the subject of the rules under it. */
export const NAMES_CODE = /[`/]|\w[._]\w/;

/** "Local development" is where all work is done. */
const NAMES_ENVIRONMENT = new RegExp(`\\b(?!dev|local)${ENVIRONMENTS}\\b`, 'i');

/** The headings that narrow a rule in a way that its own words do not say. Empty if they only name its subject. */
export function limitOf({ heading, content }: Pick<StoredMemory, 'heading' | 'content'>): string {
  const own = new Set(contentTerms(content));
  const headings = heading?.split(' > ') ?? [];
  const narrows = (text: string): boolean =>
    (NAMES_CODE.test(text) && text === headings.at(-1)) || LIMITING_HEADING.test(text) || NAMES_ENVIRONMENT.test(text);
  return headings
    .filter((text) => narrows(text) && !contentTerms(text).every((term) => own.has(term)))
    .join(' > ')
    .toLowerCase();
}
