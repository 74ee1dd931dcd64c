import { likenessOf } from '../../language/parse/likeness';
import type { Term } from '../../language/parse/word';
import { ORDERINGS } from '../../language/words/grammar';
import type { Difference } from '../diff/difference';
import { exchangeIn, keepsRoles } from '../evidence/roles';
import { finding, type Finding } from '../finding';
import { excerpt } from '../reasons';

/** "Alpha calls beta", then "Beta calls alpha". Both may hold, unless an order or two values were exchanged. */
export function exchangedRoles(difference: Difference): Finding | undefined {
  const { old, next, swaps, added, dropped, flipped } = difference;
  const exchange = keepsRoles(difference) ? undefined : exchangeIn(difference);
  if (!exchange) return undefined;
  const [[first, firstNow], [last, lastNow]] = exchange;
  const orders = (between: Term[]): boolean => between.some((term) => ORDERINGS.has(term.sense));
  const isOrdered =
    orders(old.terms.slice(first.index, last.index)) && orders(next.terms.slice(lastNow.index, firstNow.index));
  const areValues = first.part !== 'subject' && likenessOf(first, last) !== undefined;
  const isAllElseSame = swaps.length + added.length + dropped.length + flipped.length === 0;
  const reason = `“${excerpt(old, [first])}” and “${excerpt(old, [last])}” changed places`;
  return finding(isAllElseSame && (isOrdered || areValues) ? 'conflicts' : 'apart', reason);
}
