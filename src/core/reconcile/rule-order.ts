import type { Statement } from '../language/parse/statement';
import { turnedLike } from '../language/parse/voice';
import { differenceOf, type Difference } from './diff/difference';
import { finding, type Finding } from './finding';
import { statedChange } from './rules/change';
import { lessDetail, moreDetail } from './rules/detail';
import { anotherHolder } from './rules/holder';
import { inMood, questionOrGuess } from './rules/mood';
import { exchangedRoles } from './rules/order';
import { sameOutcome, valueAfterChange } from './rules/outcome';
import { flippedNegation, opposite, swappedPreference } from './rules/polarity';
import { anotherQualifier } from './rules/qualifier';
import { anotherSubject } from './rules/subject';
import { newValue } from './rules/value';
import { repeat, rewording } from './rules/wording';

type Rule = (difference: Difference) => Finding | undefined;

/** The first rule that has something to say decides. */
const RULES: Rule[] = [
  repeat, //            "Don't commit secrets"     "Do not commit secrets."
  questionOrGuess, //   "The port is 4100"         "Maybe the port is 4200?"
  statedChange, //      "We use Jest"              "We switched from Jest to Vitest"
  sameOutcome, //       "We switched to Vitest"    "We use Vitest"
  valueAfterChange, //  "We switched to Vitest"    "We use Jest"
  anotherHolder, //     "Alice is the lead"        "Bob is the lead"
  anotherSubject, //    "Auth is written in Go"    "Billing is written in Go"
  anotherQualifier, //  "Use Redis for caching"    "Use Redis for queues"
  swappedPreference, // "Use pnpm, not npm"        "Use npm, not pnpm"
  exchangedRoles, //    "Alpha calls beta"         "Beta calls alpha"
  opposite, //          "Telemetry is on"          "Telemetry is off"
  flippedNegation, //   "Always squash commits"    "Never squash commits"
  newValue, //          "The port is 4100"         "The port is 4200"
  rewording, //         "Aria likes Python"        "Aria enjoys Python"
  moreDetail, //        "Logs rotate weekly"       "Logs rotate weekly and are kept for a year"
  lessDetail, //        "Run lint and tests"       "Run lint"
];

/** What a new statement is to an old one. When no rule knows, it is another fact. */
export function applyRules(old: Statement, next: Statement, similarity: number): Finding {
  const difference = differenceOf(turnedLike(next, old), turnedLike(old, next), similarity);
  for (const rule of RULES) {
    const found = rule(difference);
    if (found) return inMood(found, difference);
  }
  return finding('apart', 'each says something of its own');
}
