import { indexTerms } from './language/terms';
import type { StoredMemory } from './memory';
import { redact } from './secrets';

type Private = Pick<StoredMemory, 'type' | 'content' | 'private'>;

/**
 * What is about people, is somebody's words as they typed them, or came from a private source. Also what holds a secret
 * that the version which stored it did not know.
 */
export function isPrivate({ type, content, private: isMarked }: Private): boolean {
  const isVerbatim = type === 'episodic' && content.startsWith('User: ');
  return isMarked || type === 'social' || isVerbatim || redact(content).text !== content;
}

/** Whether a memory's text gives its anchored lines away, as one that was selected from them does. */
export function quotesItsLines(content: string, lines: string): boolean {
  const inLines = new Set(indexTerms(lines));
  const own = new Set(indexTerms(content));
  const shared = [...own].filter((term) => inLines.has(term)).length;
  const holdsLine = lines.split('\n').some((line) => line.trim() !== '' && content.includes(line.trim()));
  return holdsLine || shared >= 0.8 * own.size;
}
