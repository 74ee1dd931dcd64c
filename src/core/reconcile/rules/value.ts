import type { Statement } from '../../language/parse/statement';
import { contentOf, type Term } from '../../language/parse/word';
import { alikeIn, commonCount, type Difference, type Swap } from '../diff/difference';
import { extraOf, isRemark } from '../diff/extra';
import { addsAnother, contradiction, weightOf } from '../evidence/certainty';
import { clashOf } from '../evidence/clash';
import { finding, type Finding } from '../finding';
import { arrow, labelledArrow } from '../reasons';

/** "Listens on port 4100", then "listens on port 4200". But "likes Rust" leaves "likes hiking" alone. */
export function newValue(given: Difference): Finding | undefined {
  const difference = withDistantSwap(given);
  const swaps = joinAdjacent(
    difference.swaps.filter(({ from, to }) => from[0]!.role !== 'content' || weightOf([from, to]) > 0),
  );
  if (swaps.length === 0) return undefined;
  if (isBareCommand(difference.old) && swaps.some(({ likeness }) => likeness !== 'numbers'))
    return finding('apart', `another command: ${arrow(difference, swaps[0]!)}`);
  const clashes = swaps.map((swap) => clashOf(swap, difference));
  const compatible = addsAnother(difference) ? swaps[0] : swaps[clashes.indexOf('none')];
  if (compatible) return finding('apart', `both can hold: ${arrow(difference, compatible)}`);
  if (!isSameFrame(swaps, difference)) return undefined;

  const isOneChange = swaps.length === 1 || swaps.every((swap) => swap.likeness === 'numbers');
  const reason = swaps.slice(0, 3).map((swap) => labelledArrow(difference, swap));
  return contradiction(difference, isOneChange && !clashes.includes('unclear'), reason.join(', '));
}

/** A command with no words around it says only that the command exists. */
function isBareCommand({ terms, text }: Statement): boolean {
  return terms.every(({ span, key }) => span === 0 && key !== '=') && !/: /.test(text);
}

/** Two words that are not known to be of a kind are rival values only if nearly all around them is the same. */
function isSameFrame(swaps: Swap[], difference: Difference): boolean {
  const { old, next, added, dropped, isReordered } = difference;
  const common = commonCount(difference);
  const unknown = swaps.filter((swap) => !swap.likeness).length;
  if (unknown === 0) return common > 0 || swaps.length === 1;

  const inClaim = (runs: Term[][], statement: Statement): number =>
    weightOf(runs.filter((run) => !isRemark(extraOf(run, statement))));
  const isRewritten = isReordered || (weightOf(added) > 0 && weightOf(dropped) > 0) || weightOf(dropped) > common;
  const isClose =
    2 * (inClaim(added, next) + inClaim(dropped, old)) <= common && (swaps.length === 1 || common > 3 * unknown);
  return common > 0 && !isRewritten && isClose;
}

/** In "We use Jest for unit tests" and "Unit tests run on Vitest", the two values stand far apart. */
function withDistantSwap(difference: Difference): Difference {
  const { swaps, added, dropped } = difference;
  const swap = swaps.length === 0 ? alikeIn(dropped.flatMap(contentOf), added.flatMap(contentOf)) : undefined;
  if (!swap) return difference;
  const isOther = (term: Term): boolean => !swap.from.includes(term) && !swap.to.includes(term);
  const rest = (runs: Term[][]): Term[][] =>
    runs.map((run) => run.filter(isOther)).filter((run) => contentOf(run).length > 0);
  return { ...difference, swaps: [swap], added: rest(added), dropped: rest(dropped) };
}

/** "March 3" against "April 10" is one change. */
function joinAdjacent(swaps: Swap[]): Swap[] {
  const joined: Swap[] = [];
  for (const swap of swaps) {
    const last = joined.at(-1);
    const touches = last?.likeness && swap.likeness && last.from.at(-1)!.index + 1 === swap.from[0]!.index;
    if (!touches) joined.push(swap);
    else {
      const likeness = last.likeness === 'numbers' ? swap.likeness : last.likeness;
      joined[joined.length - 1] = { from: [...last.from, ...swap.from], to: [...last.to, ...swap.to], likeness };
    }
  }
  return joined;
}
