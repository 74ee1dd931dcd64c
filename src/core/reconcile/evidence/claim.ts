import { isEnglish } from '../../language/english';
import { isLight } from '../../language/parse/likeness';
import { showsEnglish, type Statement } from '../../language/parse/statement';
import { isAdverb } from '../../language/parse/verb';
import { contentOf, splitBefore, type Term, type Word } from '../../language/parse/word';
import { FRAMES_VERDICT, TRUE, UNTRUE } from '../../language/words/changes';
import { FOREIGN_GRAMMAR, FOREIGN_NEGATIONS } from '../../language/words/foreign';
import {
  ARTICLES,
  CONDITIONS,
  CONJUNCTIONS,
  LIMITS,
  MODALS,
  PREPOSITIONS,
  REJECTIONS,
} from '../../language/words/grammar';
import { PRIVATIVES, ROLES } from '../../language/words/nouns';
import type { Difference } from '../diff/difference';
import { continuesNoun, isRemark, type Extra } from '../diff/extra';
import { keepsRoles } from './roles';

/** Words that make it a claim about something else ("New York", "Bob's manager"), or another claim ("wants to"). */
export function altersClaim(extra: Extra): boolean {
  const { words, first, last, before, after, isSetOff, runsOn } = extra;
  if (splices(extra) || calculates(extra) || castsDoubt(extra)) return true;
  const content = contentOf(words).filter((term) => !isLight(term) && !isAdverb(term) && !MODALS.has(term.sense));
  if (content.length === 0 || isRemark(extra)) return false;

  const mayDeny = FOREIGN_NEGATIONS.has(first.key) && !REJECTIONS.has(first.key);
  if (!isSetOff && (mayDeny || first.key === "'s" || extendsName(first, before, extra))) return true;
  if (!runsOn) return false;
  const isAnotherVerb = content.some(({ part, clause }) => part === 'verb' && clause === after?.clause);
  return isAnotherVerb || PRIVATIVES.has(last.key) || extendsName(last, after, extra);
}

/** "…not only", "…but the wiki says that this is wrong". */
function castsDoubt({ words, terms }: Extra): boolean {
  return words.some(
    ({ sense, span, denied, index }) =>
      (sense === 'only' && denied) ||
      (span < 0 && UNTRUE.has(sense) && terms.slice(Math.max(0, index - 2), index).some(({ key }) => key === 'be')),
  );
}

/** Cutting "for Go and spaces" out of "tabs for Go and spaces for Python" would join the halves of two claims. */
function splices({ words, first, last, before, after, runsOn }: Extra): boolean {
  if (!before || !after || !runsOn || CONJUNCTIONS.has(last.sense) || CONJUNCTIONS.has(after.sense)) return false;
  const turn = words.findIndex((term) => CONJUNCTIONS.has(term.sense) || term.pause !== '');
  if (turn < 0) return false;
  const opensClause = words.slice(turn, -1).some(({ part }) => part === 'verb') && last.part !== 'verb';
  const cutsPhrase =
    first.role === 'link' || last.role === 'link' || last.sense === before.sense || after.shape === 'number';
  return opensClause || (turn > 0 && words[turn]!.sense !== 'or' && cutsPhrase);
}

/** Arithmetic changes a value: "cores - 1" is not "cores" with more detail. */
function calculates({ words, terms }: Extra): boolean {
  return words.some(({ text, index }) => /^[-+*/×÷^]$/.test(text) && terms[index + 1]?.shape === 'number');
}

/** One name or number that goes on, or a letter that labels a thing: "plan B". */
function extendsName(term: Term, neighbour: Term | undefined, { terms }: Extra): boolean {
  if (/^[a-z]$/.test(term.key)) return term.span < 0 && term.shape !== 'unit';
  const touches = neighbour === terms[term.index - 1] || neighbour === terms[term.index + 1];
  return touches && term.shape === neighbour?.shape && (term.shape === 'number' || term.shape === 'name');
}

/**
 * Whether the text still says what it said without these words. A remark, a phrase with its preposition or a modifier
 * can go. The head of a phrase cannot ("the billing dashboard" is not "billing"), nor a word of a language that Soul
 * cannot parse, which might be a negation.
 */
export function isDispensable(extra: Extra): boolean {
  const { words, first, last, before, after, terms } = extra;
  if (isRemark(extra) || contentOf(words).every((term) => isLight(term) || isAdverb(term))) return true;
  if (PREPOSITIONS.has(first.sense)) return last.role === 'content' || PREPOSITIONS.has(after?.sense ?? '');
  const verb = first.clause.verb?.key ?? '';
  if (!/^[a-z =]+$/.test(verb)) return false;
  if (last.role === 'link') return before?.sense === last.sense;

  if (after?.index === last.index + 1 && continuesNoun(after)) {
    // The "release manager" is not "the manager".
    return !(verb === 'be' && ROLES.has(after.key) && !continuesNoun(terms[after.index + 1]));
  }
  // A word before an article is a preposition or a verb, and is needed: "behind a proxy".
  if (ARTICLES.has(terms[last.index + 1]?.key ?? '')) return false;
  return !isHead(extra);
}

function isHead({ words, first, before }: Extra): boolean {
  const opensPhrase = isLight(first) || isAdverb(first) || (words.length > 1 && /(?:ed|ing)$/.test(first.text));
  return before?.role === 'content' && first.role === 'content' && first.shape !== 'number' && !opensPhrase;
}

/** A noun added after another names something else: "resource templates" are not "resources". */
export function becomesHead(extra: Extra): boolean {
  const { first, before, after, runsOn } = extra;
  const isNoun =
    (first.shape === 'plain' || first.shape === 'name') &&
    /^[a-z]+$/.test(first.key) &&
    !LIMITS.has(first.sense) &&
    !CONDITIONS.has(first.sense);
  const followsNoun =
    before?.index === first.index - 1 && before.shape !== 'number' && !isAdverb(before) && !isLight(before);
  const endsPhrase = !runsOn || !continuesNoun(after) || after?.part !== first.part;
  return (
    isNoun &&
    followsNoun &&
    endsPhrase &&
    isHead(extra) &&
    !isRemark(extra) &&
    (before.part !== 'verb' || first.shape === 'name')
  );
}

/** In a language that Soul cannot parse, any word may turn the claim round. A phrase behind a known link does not. */
export function mayBeNegation({ words, first }: Extra, statement: Statement): boolean {
  const isKnownPhrase =
    (first.role === 'link' && FOREIGN_GRAMMAR.has(first.key)) || (CONDITIONS.has(first.key) && words.length > 1);
  if (isKnownPhrase || !words.some(({ shape, role }) => shape === 'plain' && role === 'content')) return false;
  return !showsEnglish(statement) || !isEnglish(statement.text);
}

/** Nothing that both texts speak of is denied, replaced or given another role. */
export function isSameClaim(difference: Difference): boolean {
  const { flipped, swaps, unmatched, added, dropped } = difference;
  const runs = [...added, ...dropped];
  const isLoneNegation = (term: Term): boolean => term.role === 'negation' && !runs.some((run) => run.includes(term));
  if (flipped.length > 0 || swaps.length > 0 || [...unmatched.old, ...unmatched.next].some(isLoneNegation))
    return false;
  return keepsRoles(difference);
}

/** A remark, made of the `own` words alone, that says only that the rest is not so: "this is false", "no longer true". */
export function retractionIn<T extends Word>(words: T[], own: T[]): T[] | undefined {
  const remarks = splitBefore(
    words,
    (word, i) => word.pause !== '' || word.key === 'but' || word.key === '[' || (words[i - 1]?.key === 'that' && i > 2),
  );
  return remarks.find((remark) => {
    const said = contentOf(remark).filter(
      (word) => !FRAMES_VERDICT.has(word.key) && !isAdverb(word) && word.shape !== 'symbol',
    );
    const isDenied = remark.some(({ role }) => role === 'negation');
    const isVerdict = isDenied
      ? said.every(({ sense }) => TRUE.has(sense))
      : said.length > 0 && said.every(({ sense }) => UNTRUE.has(sense));
    return (
      isVerdict &&
      remark.every(
        (word) => word.span < 0 && ((word.role !== 'content' && word.role !== 'negation') || own.includes(word)),
      )
    );
  });
}
