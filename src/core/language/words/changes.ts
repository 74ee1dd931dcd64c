import { wordSet } from './lexicon';

/** In the past tense these state a change: "from X to Y", or only "to Y". */
export const CHANGES = wordSet(`
  change switch move migrate relocate upgrade downgrade update bump raise lower increase decrease reduce extend shorten
  rename convert port rewrite transition shift reschedule postpone revert go drop cut double halve promote
  reassign transfer
`);

/** The same in other languages, in the forms that report a change. */
export const FOREIGN_CHANGES = wordSet(`
  geändert gewechselt umgestellt erhöht changé passé passés migré cambió cambiamos cambiado migramos
  изменен изменился изменили перешли 改 改为 改成 改到 迁移 切换
`);

export const CHANGE_FROM = wordSet(`from von de с 从`);
export const CHANGE_TO = wordSet(`to auf zu à a на 为 成 到 改为 改成 改到`);

/** "Replaced X with Y", "Y replaced X". */
export const REPLACES = wordSet(`replace swap supersede`);
export const REPLACE_WITH = wordSet(`with by for`);

/** "Dropped X": a change with no new value. */
export const ENDS = wordSet(`drop remove abandon ditch retire decommission uninstall quit left scrap`);

/** "Joined Y": a change that may or may not end something. */
export const JOINS = wordSet(`join`);

/** The relations that "moved to" puts an end to. */
export const WHEREABOUTS = wordSet(`be live reside stay locate base host run store keep sit listen deploy schedule`);

/** The relations that "moved to" may or may not end. */
export const ENGAGEMENTS = wordSet(`work use assign`);

/** Words that date a change, and say nothing of what changed. */
export const TIMES = wordSet(
  `yesterday today recently finally last week month year sprint quarter back over away again`,
);

/** "250 (was 100)" */
export const FORMERLY = wordSet(`be formerly previously`);

/** A change of place, and the words by which the place that was left is likely to be stored. */
export const MOVES = wordSet(`move relocate`);
export const PLACE_VERBS = ['live', 'based'];

/** Said of a claim, these take it back: "…, but this is false". */
export const UNTRUE = wordSet(`
  false untrue wrong inaccurate outdated obsolete stale deprecated myth lie mistake retracted withdrawn revoked reverted
  cancelled canceled scrapped superseded kidding
`);

/** So do these, with a negation: "no longer true", "not the case". */
export const TRUE = wordSet(`true correct right accurate valid case apply hold so`);

/** Words that may stand around such a verdict: "but this claim turned out to be false". */
export const FRAMES_VERDICT = wordSet(`but though turn out prove claim statement note info information rule`);

/** In the past tense these tell of a change, though not in the form "from X to Y". */
export const TAKES_OVER = wordSet(`take_over hand_over roll_back shut_down phase_out`);
