import { isLight, likenessOf } from '../../language/parse/likeness';
import type { Statement } from '../../language/parse/statement';
import { contentOf, type Term } from '../../language/parse/word';
import { CONJUNCTIONS, MODALS } from '../../language/words/grammar';
import type { Difference } from '../diff/difference';
import { continuesNoun } from '../diff/extra';
import { isModifier } from '../evidence/capacity';
import { contradiction, weightOf } from '../evidence/certainty';
import { finding, type Finding } from '../finding';
import { arrow, excerpt, labelledArrow } from '../reasons';

/** "User prefers tabs over spaces", then "User prefers spaces over tabs". */
export function swappedPreference(difference: Difference): Finding | undefined {
  const { old, next, flipped, swaps } = difference;
  const choices = flipped.filter(([term]) => term.part !== 'verb' && !isLight(term));
  const rejected = choices.filter(([, now]) => now.denied).map(([was]) => was);
  const chosen = choices.filter(([was]) => was.denied).map(([, now]) => now);
  if (rejected.length === 0 || chosen.length === 0 || swaps.length > 0) return undefined;
  return contradiction(difference, true, `preference: ${excerpt(old, rejected)} → ${excerpt(next, chosen)}`);
}

/** "We use Redis for queues", then "We no longer use Redis for queues". Or "Use npm", then "Use pnpm, not npm". */
export function flippedNegation(difference: Difference): Finding | undefined {
  const { old, next, flipped, shared } = difference;
  const [pair] = flipped;
  if (!pair) return undefined;
  const swap = difference.swaps.find(({ from, to }) => says([...from, ...to]));
  if (swap) return finding('apart', `one denies something else: ${arrow(difference, swap)}`);
  const { unmatched } = difference;
  const denied = [...unmatched.old, ...unmatched.next].filter((term) => term.denied);
  if (denied.some(({ sense }) => sense === 'only'))
    return finding('apart', '“not only” adds to a claim, and denies none');
  // "Never run npm install" and "Install with pnpm".
  const rival = denied.find((term) =>
    shared.some(([a, b]) => !a.denied && !b.denied && likenessOf(term, a) === 'rivals'),
  );
  if (rival) return finding('apart', `only “${rival.text}” is denied`);
  // "Use pnpm, not npm" and "Don't use npm" differ on the verb, and agree on npm.
  const agree = shared.some(([a, b]) => a.role === 'content' && a.denied && b.denied);
  if (agree && flipped.every(([{ part }]) => part === 'verb')) {
    return finding('apart', 'both deny the same thing');
  }

  const isDenial = pair[1].denied;
  const [statement, term] = isDenial ? [next, pair[1]] : [old, pair[0]];
  const negations = statement.terms.filter(({ role }) => role === 'negation');
  const negation = negations.findLast(({ index }) => index < term.index) ?? negations[0]!;
  const denial = statement.terms.filter((each) => each === negation || (each.denied && each.clause === term.clause));
  const reason = `${isDenial ? 'now says' : 'no longer says'} “${excerpt(statement, [term, ...denial])}”`;
  const isInCondition = flipped.every(([{ part }]) => part === 'condition');
  const added = difference.added.filter((run) => isOwnDetail(run, next));
  // "We no longer use Redis" covers "We use Redis for queues".
  const dropped = difference.dropped.filter((run) => isOwnDetail(run, old) && !(isDenial && isLonePurpose(run)));
  return contradiction({ ...difference, added, dropped }, !isInCondition, reason);
}

/** The two halves of "pnpm, not npm" are a choice, and no detail that one text has and the other lacks. */
function isOwnDetail(run: Term[], { terms }: Statement): boolean {
  const last = run.at(-1)!;
  const isChosen = run[0]!.part !== 'verb' && (last.role === 'negation' || terms[last.index + 1]?.role === 'negation');
  const opener = run[0]!.role === 'negation' ? run[0] : terms[run[0]!.index - 1];
  const isRejected = opener?.role === 'negation' && opener.pause === ',';
  return says(run) && (contentOf(run).length > 3 || !(isChosen || isRejected));
}

function isLonePurpose(run: Term[]): boolean {
  return run[0]!.sense === 'for' && run.every(({ pause, sense }) => pause === '' && !CONJUNCTIONS.has(sense));
}

/** "Strict mode is enabled", then "Strict mode is disabled". With a negation as well, the two agree. */
export function opposite(difference: Difference): Finding | undefined {
  const { old, swaps, added, dropped, flipped } = difference;
  // A preposition may turn with its verb: "include in", "exclude from".
  const [swap, ...others] = swaps.filter(({ from }) => from[0]!.role === 'content');
  if (swap?.likeness !== 'opposites' || others.length > 0) return undefined;
  const [was, now] = [swap.from[0]!, swap.to[0]!];
  if (was.denied !== now.denied) {
    const isSame = was.part === 'verb' && added.length + dropped.length === 0 && !MODALS.has(was.sense);
    return finding(isSame ? 'restates' : 'apart', `agrees: ${arrow(difference, swap)}, one of them denied`);
  }
  if (flipped.length > 0) return undefined;
  // "2 internal load balancers" and "2 external load balancers" count two sorts of thing.
  if (old.terms[was.index - 1]?.shape === 'number' && continuesNoun(old.terms[was.index + 1]))
    return finding('apart', `another case: ${arrow(difference, swap)}`);
  // Both opposites may hold in a condition ("before", "after") or before a noun ("exposes public routes").
  const isClear = was.part === 'verb' || (was.part !== 'condition' && !was.denied && !isModifier(was, old.terms));
  return contradiction(difference, isClear, labelledArrow(difference, swap));
}

/** "You can deploy" and "You must not deploy" also differ in their modal verbs, which do not count here. */
function says(run: Term[]): boolean {
  return weightOf([run.filter(({ sense }) => !MODALS.has(sense))]) > 0;
}
