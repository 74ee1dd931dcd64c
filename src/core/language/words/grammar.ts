import { FOREIGN_LINKS, FOREIGN_NEGATIONS, FOREIGN_PREPOSITIONS } from './foreign';
import { anyOf, wordSet } from './lexicon';

// Where a list goes on past English, the order is German, French, Spanish, Russian, Chinese, Japanese.

/** Words whose presence changes no claim. */
export const FILLERS = wordSet(`
  the a an do please also too just really actually indeed now currently presently nowadays still anymore btw fyi
  jetzt maintenant ahora теперь сейчас 现在 目前
`);

export const PREPOSITIONS = anyOf(
  wordSet(`in on at to into onto of for from by with via through as within inside upon under about per`),
  FOREIGN_PREPOSITIONS,
);

/** Other words that hold a sentence together, and that a rewording may add or drop. */
export const LINKS = anyOf(
  wordSet(`be = have 's and or that which who whom whose there this these those it its their our we you`),
  FOREIGN_LINKS,
);

/** A text with one of these is English, so its "de" or "sin" is a word like any other. */
export const ONLY_ENGLISH = wordSet(`the be and of with for to from not use`);

/** "In staging", "for guests". */
export const SETTING_PREPOSITIONS = wordSet(`in for`);

/** "For queues", "to bundle the app". */
export const PURPOSES = wordSet(`for to`);

export const CONJUNCTIONS = wordSet(`and or plus und oder et ou y и или 和 与 或 并 并且 と`);

/** Links that give a phrase its direction. Putting another in their place changes the claim. */
export const POINTED_LINKS = wordSet(`from by or under about per von aus oder ou par из от или 从 或 から`);

export const COPULAS = wordSet(`be = ist sind beträgt est sont es está están это равен составляет 是 为 は`);

export const MODALS = wordSet(`must should shall can may might could would will`);

export const NEGATIONS = anyOf(
  wordSet(`not no never none neither nor nobody nothing nowhere avoid lack without`),
  FOREIGN_NEGATIONS,
);

/** Negations that turn down one thing, where the others deny the whole predicate. */
export const REJECTIONS = wordSet(`instead_of rather_than in_place_of as_opposed_to over to without ohne sans sin без`);

/** Words that open a condition or an exception. */
export const CONDITIONS = wordSet(`
  if when whenever unless except until while during before after once where but although though
  wenn falls außer bevor nach vor aber si sauf quand lorsque avant après mais cuando salvo excepto antes después pero
  если когда кроме перед после но 如果 除非 除了 但 但是 場合 以外
`);

export const EXCEPTIONS = wordSet(`except unless außer sauf salvo excepto кроме 除非 除了 以外`);

/** Words that limit a claim without opening a clause. */
export const LIMITS = wordSet(`
  only sometimes usually often mostly normally typically generally occasionally rarely seldom hardly barely almost
  nearly approximately partly partially some most few temporarily optionally can may
  nur seulement uniquement solo sólo только 只 仅 だけ のみ
`);

/** These change what the number after them means. */
export const BOUNDS = wordSet(`< > <= >= under over above below about around every`);

export const REASONS = wordSet(`because since so therefore hence weil denn car parce porque потому поэтому 因为 所以`);

/** Adverbs that do not end in -ly. */
export const ADVERBS = wordSet(`
  always ever anyway overall often sometimes seldom almost already again first then later even very well once soon today
  immer toujours siempre всегда 总是 必须
`);

/** Marks of a guess, a proposal or a hypothetical. */
export const HEDGES = wordSet(`
  maybe perhaps probably possibly presumably apparently supposedly allegedly reportedly hypothetically likely unlikely
  might could would seem guess suppose suspect wonder unsure unclear unconfirmed whether afaik iirc tbd
  think believe assume imagine consider propose proposal idea hope
  vielleicht wahrscheinlich vermutlich könnte peut-être probablement pourrait quizá quizás probablemente podría
  возможно наверное кажется 可能 也许 或许 大概 たぶん 多分
`);

/** A sentence that starts with one of these asks something, with or without its question mark. */
export const QUESTION_WORDS = wordSet(`be should can shall why how what which who`);

export const PAST_MARKS = wordSet(`formerly previously originally initially earlier ago`);
export const FUTURE_MARKS = wordSet(`will soon eventually tomorrow someday`);

/** "The API is now on port 4200" says that the earlier value is gone. */
export const PRESENT_MARKS = wordSet(`now nowadays instead correction jetzt maintenant ahora теперь 现在`);

/** "The API also listens on port 4200" says that it is not. */
export const ADDITIVE_MARKS = wordSet(`also too additionally another auch aussi también также тоже 也 还`);

/** Openings that say nothing: "Note: …", "Remember that …". */
export const LEAD_INS = wordSet(`
  note remember reminder keep_in_mind by_the_way ok okay so well yes no update correction fact tip hint
`);

/** Labels that say what sort of remark follows, and not what it is about. */
export const TAGS = wordSet(
  `todo fixme important warning caution rule convention decision lesson gotcha preference bug`,
);

export const ARTICLES = wordSet(`a an the`);
export const DEFINITE = wordSet(`the our my its their his her this 's`);
export const PRONOUNS = wordSet(`i we you he she it they that there here what who`);
export const RELATIVES = wordSet(`which who whose`);

/** Words that put two things in an order, which exchanging them reverses. */
export const ORDERINGS = wordSet(`before after then than to < > <= >=`);

/** Prepositions that say where, when or for whom. */
export const CIRCUMSTANCES = wordSet(`in for under from to`);
