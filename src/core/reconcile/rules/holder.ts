import type { Statement } from '../../language/parse/statement';
import { contentOf, splitBefore, type Term } from '../../language/parse/word';
import { DEFINITE } from '../../language/words/grammar';
import { DUTIES, QUALIFIERS } from '../../language/words/nouns';
import { HAS_ONE_SUBJECT, SAYS_CHOSEN } from '../../language/words/verbs';
import type { Difference, Swap } from '../diff/difference';
import { addsAnother, saysNow } from '../evidence/certainty';
import { isCitation, isEditedReference } from '../evidence/reference';
import { holds, holdsAll } from '../evidence/state';
import { finding, type Finding } from '../finding';
import { arrow, excerpt, labelledArrow } from '../reasons';

/** "Alice is the release manager", then "Bob is the release manager": the role may have changed hands. */
export function anotherHolder(difference: Difference): Finding | undefined {
  const { old, swaps, added, dropped, flipped } = difference;
  const [swap] = swaps;
  if (!swap || swaps.length + added.length + dropped.length + flipped.length > 1) return undefined;
  const [was, now] = [swap.from[0]!, swap.to[0]!];
  if (was.part !== 'subject' || now.part !== 'subject' || isCitation(swap, old) || addsAnother(difference))
    return undefined;

  // "Two approvals are required".
  const isCount = swap.likeness === 'numbers' && was.index === 0 && was.shape === 'number';
  if (!isCount && !hasOneHolder(swap, old) && !isEditedReference(swap, difference)) return undefined;
  // "Node 20 is required" is "requires Node 20" turned round.
  const isVersion =
    swap.likeness === 'numbers' && SAYS_CHOSEN.has(was.clause.verb?.key ?? '') && was.clause.finite?.key === 'be';
  return finding(isVersion || saysNow(difference) ? 'supersedes' : 'conflicts', labelledArrow(difference, swap));
}

/** "…is the lead", "…owns billing", "…is required". */
function hasOneHolder({ from, to, likeness }: Swap, { terms }: Statement): boolean {
  const { clause } = from[0]!;
  const { verb, finite, subject } = clause;
  const predicate = terms.filter((term) => term.clause === clause && term.part !== 'subject');
  const isWholeSubject = contentOf(subject).length === from.length || likeness === 'numbers';
  if (!verb || !isWholeSubject || predicate.some((term) => term.denied) || QUALIFIERS.has(to[0]!.sense)) return false;

  if (SAYS_CHOSEN.has(verb.key)) return likeness !== undefined && verb !== finite;
  if (HAS_ONE_SUBJECT.has(verb.key)) return verb === finite;
  const role = predicate.filter(({ part }) => part === 'object');
  const isDefinite = role.slice(0, 2).some(({ key, preposition }) => DEFINITE.has(key) && !preposition);
  return verb.sense === 'be' && (isDefinite || role.some(({ sense }) => DUTIES.has(sense)));
}

/** "Chris owns auth, tag him on PRs", then "Auth is now owned by Dana, Chris left": whatever else the two say. */
export function anotherOwner(difference: Difference): Finding | undefined {
  const [was, now] = [holdingIn(difference.old), holdingIn(difference.next)];
  if (!was || !now || was.verb.sense !== now.verb.sense || addsAnother(difference)) return undefined;
  const isSameThing = holdsAll(was.thing, now.thing) && holdsAll(now.thing, was.thing);
  if (!isSameThing || now.holder.some((term) => holds(was.holder, term))) return undefined;
  const change = arrow(difference, { from: was.holder, to: now.holder });
  return finding('conflicts', `${excerpt(difference.old, was.thing)}: ${change}`);
}

/** Who owns or leads what, in the active or the passive. */
function holdingIn({ terms, doubt, time }: Statement): { verb: Term; holder: Term[]; thing: Term[] } | undefined {
  const verb = terms.find(({ part, key, denied }) => part === 'verb' && HAS_ONE_SUBJECT.has(key) && !denied);
  if (!verb || doubt !== undefined || time !== 'present') return undefined;
  const subject = contentOf(terms.filter(({ part, clause }) => part === 'subject' && clause === verb.clause));
  const [rest = []] = splitBefore(terms.slice(verb.index + 1), ({ pause }) => pause !== '');
  const object = contentOf(rest);
  if (subject.length === 0 || object.length === 0) return undefined;
  if (rest[0]!.key === 'by') return { verb, holder: object, thing: subject };
  return verb.clause.finite === verb.clause.verb ? { verb, holder: subject, thing: object } : undefined;
}
