import { plainWords } from '../../core/language/scan';
import { endsSentence, sentencesOf } from '../../core/language/sentences';
import { FILLERS, NEGATIVE, POINTS_AHEAD, POSITIVE, TOPICS } from '../../core/language/words/documents';
import type { Heading } from './blocks';
import { endsWithColon, plain, standsAlone } from './prose';

/** What stands above a statement in its file. */
export interface Context {
  /** Outermost first. */
  headings: Section[];
  /** The lines that introduce it, such as "Never:" or a parent bullet, outermost first. */
  leads: string[];
}

export interface Section {
  level: number;
  text: string;
  /** A `title` names the file and a `topic` a subject. A `scope` may limit what is under it; a `rule` is part of it. */
  role: 'title' | 'topic' | 'scope' | 'rule';
}

const LONGEST_WHOLE_LEAD = 140;
/** What is repeated for every item has a bound, or a small file could make memories a thousand times its size. */
const LONGEST_REPEATED = 1000;

export function sectionOf(heading: Heading, isTitle: boolean): Section {
  const text = bounded(plain(heading.text)).replace(/^\d+(?:\.\d+)*[.)] /, '');
  const isRule = NEGATIVE.test(text) || endsWithColon(text);
  const isTopic = plainWords(text).every((word) => TOPICS.has(word));
  return { level: heading.level, text, role: isRule ? 'rule' : isTitle ? 'title' : isTopic ? 'topic' : 'scope' };
}

/** The statement with as much of its context in front as it needs to mean the same alone. */
export function inContext(text: string, { headings, leads }: Context, isFragment = false): string {
  const opening = leads[0] ?? text;
  const needsHeading = isFragment || !(standsAlone(opening) || (leads.length > 0 && NEGATIVE.test(opening)));
  const said = new Set(plainWords([...leads, text.split('\n', 1)[0]].join(' ')));
  const carried = headings.filter(({ role, text: heading }, index) => {
    if (role === 'rule') return true;
    if (plainWords(heading).every((word) => said.has(word) || (role === 'scope' && TOPICS.has(word)))) return false;
    if (role === 'title' && /\.md[cx]?$/i.test(heading)) return false;
    return role === 'scope' || (needsHeading && index === headings.length - 1);
  });

  const path = carried.map((section) => section.text.replace(/[.:：]$/, '')).join(' › ');
  const prefix = [path, ...leads].filter((part) => part !== '').map(asLead);
  return [...prefix, text].join(text.startsWith('```') || /^(?:1\.|-) /.test(text) ? '\n' : ' ');
}

function asLead(text: string): string {
  return endsWithColon(text) ? text : `${text.replace(/\.$/, '')}:`;
}

/** Whether a paragraph above a list or table introduces it. */
export function introduces(text: string): boolean {
  const isLabel = !endsSentence(text) && plainWords(text).length <= 8;
  return endsWithColon(text) || isLabel || isBareBan(text) || POINTS_AHEAD.test(text);
}

/** A ban that leaves it to the lines below to say what is banned: "Never:", "Don'ts", "The following are forbidden." */
export function isBareBan(text: string): boolean {
  if (!NEGATIVE.test(text)) return false;
  const words = plainWords(text);
  const namesNothing = words.every((word) => NEGATIVE.test(word) || FILLERS.has(word));
  return namesNothing || (text.length <= LONGEST_WHOLE_LEAD && /\b(?:the following|as follows)\b/i.test(text));
}

export function isShort(text: string): boolean {
  return plainWords(text).length <= 4;
}

/** Names a group of rules, and does not say whether they are to be followed or avoided. */
export function isGroupLabel(text: string): boolean {
  return isShort(text) && !endsSentence(text) && !NEGATIVE.test(text) && !POSITIVE.test(text);
}

/** A short ban above a list may be about that list. Carrying it needlessly costs less than turning a rule round. */
export function mayBan(text: string): boolean {
  return text.length <= LONGEST_WHOLE_LEAD && NEGATIVE.test(text);
}

/** The part of an introduction that each item repeats. */
export function leadOf(text: string): string {
  if (text.length <= LONGEST_WHOLE_LEAD) return text;
  const sentences = sentencesOf(text);
  // Beside a closing colon, an earlier "these" most often points back.
  const pointsAhead = (sentence: string): boolean =>
    POINTS_AHEAD.test(sentence) && (!endsWithColon(text) || NEGATIVE.test(sentence));
  const points = (sentence: string): boolean => pointsAhead(sentence) || endsWithColon(sentence);
  const lead = sentences.filter(points).join(' ');
  // "For example:" says nothing without the sentence that it follows.
  const isEnough = plainWords(lead).length > 3;
  const kept = sentences.filter((each, index) => points(each) || (!isEnough && (index === 0 || NEGATIVE.test(each))));
  return bounded(kept.join(' '));
}

function bounded(text: string): string {
  const half = LONGEST_REPEATED / 2;
  return text.length <= LONGEST_REPEATED ? text : `${text.slice(0, half)} … ${text.slice(-half)}`;
}
