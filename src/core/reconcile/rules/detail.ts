import type { Statement } from '../../language/parse/statement';
import type { Term } from '../../language/parse/word';
import { BOUNDS, PREPOSITIONS } from '../../language/words/grammar';
import { commonCount, type Difference } from '../diff/difference';
import { extraOf, isRemark, type Extra } from '../diff/extra';
import { MERGE_FROM } from '../diff/similarity';
import { weightOf } from '../evidence/certainty';
import { altersClaim, becomesHead, isDispensable, isSameClaim, mayBeNegation } from '../evidence/claim';
import { isCircumstance, isCondition, narrows } from '../evidence/condition';
import { finding, type Finding } from '../finding';
import { quote } from '../reasons';

/** "Run the linter before pushing", then "Run the linter and the type checker before pushing". */
export function moreDetail(difference: Difference): Finding | undefined {
  const { next, added, dropped, similarity } = difference;
  if (added.length === 0 || dropped.length > 0 || similarity < MERGE_FROM || !isOneClaim(difference)) return undefined;
  if (added.some((run) => displacesPreposition(run, difference))) return undefined;
  const altering = added.filter((run) => altersClaim(extraOf(run, next)) || becomesHead(extraOf(run, next)));
  if (added.some((run) => mayBeNegation(extraOf(run, next), next))) return unreadable(next, added);
  if (altering.length > 0) return finding('apart', `${quote(next, altering)} makes it another claim`);
  const narrowing = added.filter((run) => narrows(extraOf(run, next)));
  if (narrowing.length > 0) return finding('apart', `only the new one is limited by ${quote(next, narrowing)}`);
  return finding('restates', `adds ${quote(next, added)}`);
}

/** "Noor reviews migrations and schedules", then "Noor reviews migrations". Dropping "except on Fridays" is flagged. */
export function lessDetail(difference: Difference): Finding | undefined {
  const { old, added, dropped, unmatched, similarity, isReordered } = difference;
  if (dropped.length === 0 || added.length > 0 || unmatched.next.some(isPreposition) || !isOneClaim(difference))
    return undefined;
  const extras = dropped.map((run) => extraOf(run, old));
  const quoted = (some: Extra[]): string =>
    quote(
      old,
      some.map(({ words }) => words),
    );

  if (extras.some((extra) => mayBeNegation(extra, old))) return unreadable(old, dropped);
  const conditions = extras.filter(isCondition);
  const isIntact = !isReordered && commonCount(difference) > 1 && !extras.some(altersClaim);
  const isLimited = conditions.some(
    ({ words }) => weightOf([words]) > 0 || words.some(({ sense }) => BOUNDS.has(sense)),
  );
  if (isLimited && isIntact)
    return finding(
      'conflicts',
      `leaves out ${conditions
        .slice(0, 3)
        .map((extra) => inPlace(extra, old))
        .join(', ')}`,
    );
  const circumstances = extras.filter(isCircumstance);
  if (circumstances.length > 0) return finding('apart', `only the old one is limited by ${quoted(circumstances)}`);
  const needed = extras.filter((extra) => conditions.includes(extra) || altersClaim(extra) || !isDispensable(extra));
  if (needed.length > 0) return finding('apart', `without ${quoted(needed)} it may be another claim`);

  // In a shuffled text, the missing words may be those that held the roles apart.
  if (similarity < MERGE_FROM || (isReordered && !extras.every(isRemark))) return undefined;
  return finding('implied', `already known, with ${quoted(extras)}`);
}

function unreadable(statement: Statement, runs: Term[][]): Finding {
  return finding('apart', `${quote(statement, runs)} may be a negation in a language that Soul does not know`);
}

/** A lone word says little, so it is quoted with the word that it belongs to. */
function inPlace({ words, before, after, runsOn }: Extra, statement: Statement): string {
  const neighbour = runsOn ? after : before;
  const alone = quote(statement, [words]);
  return words.length === 1 && neighbour ? `${alone} of ${quote(statement, [[...words, neighbour]])}` : alone;
}

/** The shared words must stand together. Scattered over a long text, they may be there by chance. */
function isOneClaim(difference: Difference): boolean {
  const common = commonCount(difference);
  const isScattered = difference.added.length + difference.dropped.length > 1 + common / 2;
  return common > 0 && !isScattered && isSameClaim(difference);
}

/** "Every 5 minutes" is not "for 5 minutes" and more. */
function displacesPreposition(run: Term[], { shared, unmatched }: Difference): boolean {
  const following = shared.find(([, now]) => now.index === run.at(-1)!.index + 1)?.[0];
  return (
    !run.some(isPreposition) && unmatched.old.some((term) => isPreposition(term) && term.index + 1 === following?.index)
  );
}

function isPreposition({ sense }: Term): boolean {
  return PREPOSITIONS.has(sense) && sense !== 'of';
}
