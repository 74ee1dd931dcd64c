import { words } from './list';

/** Words that frame a question and say little of its subject. They are indexed, since a memory may turn on one. */
export const FILLER_WORDS = new Set(
  words(`
    use uses used using need needs want wants think thinking know tell say said let please maybe really
    thing things something anything everything way ways kind kinds sort
    all both other another more most much many few often ever still again already now
    after before during since until between through without against
  `),
);
