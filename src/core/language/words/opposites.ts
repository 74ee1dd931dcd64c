import { wordGroups } from './lexicon';

/** Pairs that cannot both hold of one thing. Acts that undo each other (start, stop) are left out: both get done. */
const OPPOSITES = `
  enable disable, true false, yes no, allow forbid, allow deny, allow block, allow reject, accept reject, approve reject
  include exclude, contain exclude, like dislike, need optional, mandatory optional, need forbid, pass fail
  succeed fail, work broken, show hide, visible hidden, public private, internal external, open closed, online offline
  up down, fast slow, big small, high low, long short, short verbose, short detailed, strict lenient, strict loose
  easy hard, easy difficult, simple complex, cheap expensive, free paid, good bad, better worse, best worst, right wrong
  correct wrong, safe dangerous, stable flaky, reliable flaky, dark light, hot cold, early late, old new, empty full
  present absent, present missing, alive dead, automatic manual, automatically manually, sync async
  synchronous asynchronous, synchronously asynchronously, static dynamic, stateful stateless, explicit implicit
  eager lazy, eagerly lazily, ascending descending, increase decrease, more less, more fewer, higher lower
  faster slower, larger smaller, longer shorter, above below, over under, first last, oldest newest, uppercase lowercase
  absolute relative, formal casual, win lose, trust distrust, keep delete, keep discard, supported deprecated
  remote onsite, always sometimes, always rarely, often rarely, must can, before after, if unless, > <, >= <, <= >
  >= <=, == !=, === !==, aktiviert deaktiviert, erlaubt verboten, activé désactivé, autorisé interdit
  activado desactivado, permitido prohibido, включен выключен, включен отключен, разрешен запрещен, 启用 禁用, 有効 無効
`;

const pairsWith = wordGroups(OPPOSITES);

const NEGATIVE_PREFIX = /^(?:(?:un|non)(?=[a-z]{3})|(?:dis|in|im|ir|il)(?=[a-z]{5}))/;

export function areOpposites(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  const root = long.length - short.length <= 3 ? long.replace(NEGATIVE_PREFIX, '') : long;
  // Keys drop the final e of a long word, but not of a short one.
  if (root !== long && (root === short || `${root}e` === short)) return true;
  return a !== b && pairsWith(a).some((pair) => pair.includes(b));
}
