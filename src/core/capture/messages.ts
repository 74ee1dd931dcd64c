import { withoutOwnOutput } from './own-output';
import { withoutOffTheRecord, withoutPrivateSpans } from './private';
import { splitTurns } from './turns';

/** What the user said in a text and is willing to have kept, a message for each turn. */
export function messagesIn(text: string): string[] {
  const turns = splitTurns(withoutPrivateSpans(text)).filter(({ speaker }) => speaker === 'user');
  return withoutOffTheRecord(turns.map((turn) => withoutOwnOutput(turn.text)));
}
