import { anyOf, wordSet } from './lexicon';
import { words } from './list';

// German, French, Spanish, Russian, Chinese and Japanese, in that order.

export const FOREIGN_PREPOSITIONS = wordSet(`
  im auf mit von vom für zu zum zur bei aus dans sur avec pour par à au aux de du d' en con para por del al
  в во на с со для из по к от у 在 于 从 到 用于 に で を へ から
`);

export const FOREIGN_LINKS = wordSet(`
  der das den dem des ein eine einen einem einer und oder ist sind wird werden wurde haben hat gibt wir mehr
  le la les l' un une et ou est sont nous avons el los las una y es está están se hay ya
  и или это мы есть больше уже 的 了 地 之 和 与 或 是 为 我们 は が の と も です
`);

/** The last line adds the plain "not" of a few more languages. */
export const FOREIGN_NEGATIONS = wordSet(`
  nicht kein keine keinen keinem keiner keines nie niemals ohne ne n' pas jamais aucun aucune sans
  nunca jamás ningún ninguna ninguno tampoco sin не нет ни никогда нельзя без 不 禁止 ない
  non não niet geen inte ikke nem değil нема ні δεν μην không tidak bukan jangan ไม่ नहीं मत لا ليس לא 안
`);

export const FOREIGN_GRAMMAR = anyOf(FOREIGN_PREPOSITIONS, FOREIGN_LINKS, FOREIGN_NEGATIONS);

/** Small words that only English has, as they are spelt. */
export const ENGLISH_MARKS = new Set(
  words(`
    the and with from not are were be been has have this that these those it its our you your they their his she
    should must can cannot don't doesn't never always only when before after into by at to for of or if use uses than
  `),
);

/** Small words of other languages in Latin letters, but for those that are English words too. */
export const FOREIGN_MARKS = new Set(
  words(`
    der das dem ein eine einen einem einer und oder ist sind wird werden wurde wir nicht kein keine nie auf mit von zu
    zum zur bei aus im nach nur immer de het een op naar niet geen nooit altijd voor zijn wordt worden wij te bij uit
    le la les un une et ou est sont nous pas ne jamais dans sur avec pour du des au aux toujours el los las una y es
    en con para por del se nunca siempre que il di da della nel sono che gli mai sempre uma em na os um nos
    och att inte ikke og er som av til det med ett vi aldrig alltid jest sie nigdy nie oraz dla jsou je ve bir bu ile
    ei ja emme ovat az egy nem dan yang tidak untuk dengan kami
  `),
);
