import type { Statement } from '../language/parse/statement';
import { turnedLike } from '../language/parse/voice';
import { differenceOf, type Difference } from './diff/difference';
import { finding, type Finding } from './finding';
import { statedChange } from './rules/change';
import { lessDetail, moreDetail } from './rules/detail';
import { anotherHolder, anotherOwner } from './rules/holder';
import { inMood, questionOrGuess } from './rules/mood';
import { exchangedRoles } from './rules/order';
import { sameOutcome, valueAfterChange } from './rules/outcome';
import { flippedNegation, opposite, swappedPreference } from './rules/polarity';
import { anotherQualifier } from './rules/qualifier';
import { retraction } from './rules/retraction';
import { namedSetting } from './rules/setting';
import { anotherSubject } from './rules/subject';
import { newValue } from './rules/value';
import { repeat, rewording } from './rules/wording';

type Rule = (difference: Difference) => Finding | undefined;

/** The first rule that has something to say decides. */
const RULES: Rule[] = [
  repeat, //            "Don't commit secrets"     "Do not commit secrets."
  questionOrGuess, //   "The port is 4100"         "Maybe the port is 4200?"
  retraction, //        "Backups are encrypted"    "Backups are encrypted - this is false"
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

/** These need no alignment, and are tried on two texts that the rules above keep apart. */
const LOOSE_RULES: Rule[] = [
  namedSetting, //      "max_retries is 3"         "User set max retries = 5"
  anotherOwner, //      "Chris owns auth, ask him" "Auth is now owned by Dana"
];

/** What a new statement is to an old one. When no rule knows, it is another fact. */
export function applyRules(old: Statement, next: Statement, similarity: number): Finding {
  const difference = differenceOf(turnedLike(next, old), turnedLike(old, next), similarity);
  const found = firstFinding(RULES, difference);
  if (found && found.relation !== 'apart') return found;
  return (
    firstFinding(LOOSE_RULES, { ...difference, old, next }) ??
    found ??
    finding('apart', 'each says something of its own')
  );
}

function firstFinding(rules: Rule[], difference: Difference): Finding | undefined {
  for (const rule of rules) {
    const found = rule(difference);
    if (found) return inMood(found, difference);
  }
  return undefined;
}
