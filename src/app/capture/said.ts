import { digestOf } from '../../core/capture/digest';
import { retainInput } from '../../core/capture/inputs';
import { messagesIn } from '../../core/capture/messages';
import { parseForStorage, parseInput } from '../../core/inputs';
import { readTranscript, type Transcript } from '../../formats/transcripts/read';

const contentInput = retainInput.pick({ content: true });

/** What the user said in the content of a retain, with its secrets redacted. */
export interface Said {
  digest: string;
  /** The whole text, or a transcript's prompts together. */
  content: string;
  messages: string[];
  redacted: number;
  /** Null for prose. */
  transcript: Transcript | null;
}

export function saidIn(input: unknown): Said {
  const { content: given } = Object(input) as { content?: unknown };
  const transcript = typeof given === 'string' ? readTranscript(given) : null;
  // The limit on size is for the prompts together.
  if (transcript?.prompts.length) parseInput(contentInput, { content: transcript.prompts.join('') });
  const texts = (transcript?.prompts ?? [given]).map((each) => parseForStorage(contentInput, { content: each }));
  const content = texts.map((each) => each.content).join('\n');
  return {
    digest: digestOf(content),
    content,
    messages: messagesIn(texts.map((each) => each.content)),
    redacted: texts.reduce((sum, each) => sum + each.redacted, 0),
    transcript,
  };
}
