import { withoutInjected } from './injected';
import { withoutOwnOutput } from './own-output';
import { withoutOffTheRecord, withoutPrivateSpans } from './private';
import { splitTurns } from './turns';

/** What the user said in some texts and is willing to have kept, a message for each turn. */
export function messagesIn(texts: string[]): string[] {
  const turns = texts.flatMap((text) => splitTurns(withoutInjected(withoutPrivateSpans(text))));
  return withoutOffTheRecord(turns.flatMap(({ speaker, text }) => (speaker === 'user' ? withoutOwnOutput(text) : [])));
}
