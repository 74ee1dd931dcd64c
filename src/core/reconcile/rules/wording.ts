import { isLightVerb } from '../../language/parse/likeness';
import { isPastForm } from '../../language/parse/verb';
import { contentOf, type Term } from '../../language/parse/word';
import { POINTED_LINKS } from '../../language/words/grammar';
import { commonCount, type Difference } from '../diff/difference';
import { SKIP_ABOVE } from '../diff/similarity';
import { isSameClaim } from '../evidence/claim';
import { finding, type Finding } from '../finding';
import { arrow, quote } from '../reasons';

/** "Don't commit generated files", then "do not commit generated files." Another tense, or a question, is no repeat. */
export function repeat({ old, next, shared, unmatched }: Difference): Finding | undefined {
  if (unmatched.old.length > 0 || unmatched.next.length > 0) return undefined;
  // Texts of nothing but fillers or punctuation have no words to tell them apart by.
  if (shared.length === 0 && old.text.toLowerCase() !== next.text.toLowerCase()) return undefined;
  const isSame = shared.every(
    ([a, b], i) => a.key === b.key && isPastForm(a) === isPastForm(b) && b.index > (shared[i - 1]?.[1].index ?? -1),
  );
  return isSame && (old.doubt === '?') === (next.doubt === '?') ? finding('repeats', 'already known') : undefined;
}

/** "Migrations run before every deploy", then "Before each deploy, migrations run". */
export function rewording(difference: Difference): Finding | undefined {
  const { old, next, added, dropped, shared, unmatched, equivalents, similarity } = difference;
  const extras = [...added, ...dropped].flatMap(contentOf);
  if (!extras.every(isLightVerb) || commonCount(difference) <= extras.length || !isSameClaim(difference))
    return undefined;

  // "Migrate from Redis" is not "migrate Redis".
  if ([...unmatched.old, ...unmatched.next].some(({ sense }) => sense !== 'by' && POINTED_LINKS.has(sense)))
    return undefined;

  const synonyms = shared.filter(([a, b]) => a.key !== b.key).map(([a, b]) => ({ from: [a], to: [b] }));
  const changed = [...equivalents, ...synonyms].slice(0, 3).map((swap) => arrow(difference, swap));
  const singly = (terms: Term[]): Term[][] => terms.map((term) => [term]);
  if (changed.length > 0) return finding('restates', `reworded: ${changed.join(', ')}`);
  if (unmatched.next.length > 0) return finding('restates', `reworded with ${quote(next, singly(unmatched.next))}`);
  if (difference.isReordered || unmatched.old.length === 0) return finding('restates', 'the same in another order');
  const isImplied = similarity > SKIP_ABOVE && unmatched.old.every((term) => term.role === 'link');
  return finding(isImplied ? 'implied' : 'restates', `the same without ${quote(old, singly(unmatched.old))}`);
}
