/** A `filler` changes nothing, a `link` holds the sentence together, and `content` is what it says. */
export type Role = 'filler' | 'link' | 'negation' | 'content';
export type Shape = 'plain' | 'name' | 'code' | 'number' | 'unit' | 'symbol';

/** The punctuation before a word, weakest first: none, a comma or bracket, a colon or dash, a sentence's end. */
export const PAUSES = ['', ',', ':', '.', '?'] as const;
export type Pause = (typeof PAUSES)[number];

export interface Word {
  text: string;
  start: number;
  end: number;
  /** Equal for the spellings and inflections of one word. */
  key: string;
  /** Equal for synonyms too. */
  sense: string;
  /** Set in code, where case and punctuation count. */
  spelling: string | undefined;
  /** It names something, so its plural is another name: the table `user` is not the table `users`. */
  isName: boolean;
  /** Where the backtick stands that opens its code span, or -1. */
  span: number;
  role: Role;
  shape: Shape;
  pause: Pause;
}

/** In "If CI is green, the bot deploys the app to staging because…": condition, subject, verb, object, adjunct, aside. */
export type Part = 'condition' | 'subject' | 'verb' | 'object' | 'adjunct' | 'aside';

export interface Clause {
  /** Or the label that stands before a colon. */
  subject: Word[];
  verb: Word | undefined;
  /** The verb's first auxiliary, or the verb itself. It carries the tense. */
  finite: Word | undefined;
}

/** A word with its place in the sentence. */
export interface Term extends Word {
  index: number;
  part: Part;
  clause: Clause;
  /** The preposition of the phrase that it is in. */
  preposition: Word | undefined;
  /** Within the reach of a negation. */
  denied: boolean;
}

export function contentOf<T extends Pick<Term, 'role'>>(terms: T[]): T[] {
  return terms.filter((term) => term.role === 'content');
}

export function splitBefore<T>(items: T[], startsPiece: (item: T, i: number) => boolean): T[][] {
  const pieces: T[][] = [];
  items.forEach((item, i) => (i === 0 || startsPiece(item, i) ? pieces.push([item]) : pieces.at(-1)!.push(item)));
  return pieces;
}
