import { CONDITIONS, CONJUNCTIONS, PREPOSITIONS, REASONS, RELATIVES, TAGS } from '../words/grammar';
import { ATTRIBUTES, STATES } from '../words/nouns';
import { ALSO_NOUNS, HOLDS_ONE } from '../words/verbs';
import { markDenied } from './denial';
import { findVerb, isAuxiliary, isVerb } from './verb';
import { splitBefore, type Clause, type Part, type Term, type Word } from './word';

type Placed = Pick<Term, 'part' | 'clause' | 'preposition'>;

/** A rough parse, which only has to tell what a fact is about from what it says of it. */
export function parse(words: Word[]): Term[] {
  const terms: Term[] = [];
  const put = (word: Word, { part, clause, preposition }: Placed): void => {
    terms.push(Object.assign({}, word, { index: terms.length, part, clause, preposition, denied: false }));
  };
  let label: Word[] = [];
  const sections = splitBefore(words, (word) => word.pause !== '' && word.pause !== ',');
  sections.forEach((section, i) => {
    const closing = sections[i + 1]?.[0]!.pause;
    const isLabel = closing === ':' && section[0]!.pause === '.' && section.length <= 6 && !section.some(isAuxiliary);
    if (closing === '?' || (isLabel && (section.length < 4 || !findVerb(section)) && section[0]!.role !== 'negation')) {
      const isTag = section.length === 1 && TAGS.has(section[0]!.key);
      label = isTag ? [] : section;
      const clause = { subject: label, verb: undefined, finite: undefined };
      section.forEach((word) => put(word, { part: isTag ? 'aside' : 'subject', clause, preposition: undefined }));
    } else {
      if (section[0]!.pause === '.') label = [];
      parseClause(section, label, put);
    }
  });
  markDenied(terms);
  return terms;
}

function parseClause(section: Word[], label: Word[], put: (word: Word, place: Placed) => void): void {
  const opener = section[0]!;
  const isFronted = CONDITIONS.has(opener.sense) || PREPOSITIONS.has(opener.sense);
  const comma = section.findIndex((word, i) => i > 0 && word.pause === ',');
  const mainAt = isFronted && comma > 0 ? comma : 0;
  const words = section.slice(mainAt);
  const group = findVerb(words, opener.pause !== ':');
  const predicateAt = group?.first ?? (label.length > 0 || opener.pause === ':' ? 0 : guessPredicate(words));
  const subject = words.slice(0, predicateAt);
  // In "the status is blocked", blocked is a value and no verb.
  if (group?.main === words.length - 1 && subject.some(({ key }) => STATES.has(key))) group.main = group.first;
  let clause: Clause = {
    subject: subject.some((word) => word.role === 'content') ? subject : [...label, ...subject],
    verb: group && words[group.main],
    finite: group && words[group.first],
  };
  section.slice(0, mainAt).forEach((word) => put(word, { part: 'condition', clause, preposition: undefined }));

  let part: Part = 'object';
  let preposition: Word | undefined;
  let hasObject = false;
  words.forEach((word, i) => {
    if (i < predicateAt || (group && i <= group.main)) {
      return put(word, { part: i < predicateAt ? 'subject' : 'verb', clause, preposition: undefined });
    }
    const before = words[i - 1];
    if (before && startsPredicate(before, word, part)) {
      [clause, part, preposition, hasObject] = [{ ...clause, verb: word, finite: word }, 'object', undefined, false];
      return put(word, { part: 'verb', clause, preposition });
    }
    if (word.shape === 'plain' && REASONS.has(word.sense)) part = 'aside';
    else if (word.pause === ',' && hasObject && RELATIVES.has(word.key)) part = 'aside';
    else if (before && before === clause.verb && HOLDS_ONE.has(`${before.key} ${word.key}`)) preposition = word;
    else if (word.shape === 'plain' && CONDITIONS.has(word.sense)) part = 'condition';
    else if (opensPhrase(word, before)) {
      preposition = word;
      if (hasObject && part === 'object') part = 'adjunct';
    } else hasObject ||= word.role === 'content';
    put(word, { part, clause, preposition });
  });
}

/** With no verb in sight, the subject is what stands before the first comma or link, and at most half of the words. */
function guessPredicate(words: Word[]): number {
  const comma = words.findLastIndex((word, i) => i > 0 && word.pause === ',');
  if (comma > 0 && words[comma]!.role !== 'content') return comma;
  const head = words.findIndex((word) => word.role === 'content');
  const link = words.findIndex((word, i) => i > head && word.role !== 'content');
  return Math.min(link < 0 ? Infinity : link, Math.max(head + 1, Math.floor(words.length / 2)));
}

/** A second verb of the same subject: "…and are kept for 90 days", "…, use pnpm". */
function startsPredicate(before: Word, word: Word, part: Part): boolean {
  if (word.pause !== ',' && (!CONJUNCTIONS.has(before.sense) || part === 'condition')) return false;
  return isAuxiliary(word) || (isVerb(word) && !ALSO_NOUNS.has(word.key) && !word.text.endsWith('ing'));
}

/** "Noor's team" and "the city of Oslo" are each one phrase. */
function opensPhrase({ role, key, sense }: Word, before: Word | undefined): boolean {
  if (role !== 'link' || key === "'s") return false;
  return key === 'of' ? !ATTRIBUTES.has(before?.key ?? '') : PREPOSITIONS.has(sense);
}
