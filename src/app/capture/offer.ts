import { NO_FACTS } from './document-part';
import type { RetainPlan } from './retain-steps';

/** A sentence that the user may choose to store. */
export interface Offer {
  digest: string;
  content: string;
  /** False for one that was not taken for a lasting fact. */
  isFound: boolean;
}

/** The sentences of a text that its document does not hold yet, the facts first. Stray words are left out. */
export function offersOf({ passages, held }: RetainPlan): Offer[] {
  const stored = new Set(
    [...held.own, ...held.carried].flatMap(({ digest, position }) => (position === NO_FACTS ? [] : digest)),
  );
  const offers = passages
    .filter(({ digest, isRepeat }) => !isRepeat && !stored.has(digest))
    .filter(({ facts, sentence }) => facts.length > 0 || /\S\s+\S|.{12}/.test(sentence))
    .map(({ digest, facts, sentence }) => ({
      digest,
      content: facts.map(({ content }) => content).join(' ') || sentence,
      isFound: facts.length > 0,
    }));
  return [...offers.filter(({ isFound }) => isFound), ...offers.filter(({ isFound }) => !isFound)];
}

/** The plan with just the chosen ones of its offers. The others leave no trace, and are offered again next time. */
export function withChosen(plan: RetainPlan, chosen: Offer[]): RetainPlan {
  const offered = new Set(offersOf(plan).map(({ digest }) => digest));
  const wanted = new Set(chosen.map(({ digest }) => digest));
  const { domain } = plan.text;
  const passages = plan.passages.map((passage) => {
    const { digest, facts, sentence } = passage;
    if (!offered.has(digest)) return passage;
    if (!wanted.has(digest)) return { ...passage, facts: [], noteIfEmpty: passage.noteIfEmpty && facts.length === 0 };
    return facts.length > 0
      ? passage
      : { ...passage, facts: [{ type: 'semantic' as const, content: sentence, domain, private: plan.isPrivate }] };
  });
  const isUnwanted = ({ digest }: { digest: string }): boolean => !wanted.has(digest);
  return {
    ...plan,
    passages,
    held: { own: plan.held.own.filter(isUnwanted), carried: plan.held.carried.filter(isUnwanted) },
  };
}
