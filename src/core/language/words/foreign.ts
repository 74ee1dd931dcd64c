import { anyOf, wordSet } from './lexicon';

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
