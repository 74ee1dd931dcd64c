import { looksLikeInstruction, personsWords } from '../../../core/capture/prompt';
import { decisionsNamedIn } from '../../../core/context/past-decisions';
import { LIMITS } from '../../../core/inputs';
import { contentTerms } from '../../../core/language/terms';
import type { Memory } from '../../../core/memory';
import { worthSaying } from '../../../core/recall/unasked';
import { redact } from '../../../core/secrets';
import { present } from '../../catalog/present';
import { searchByWords } from '../../catalog/ranked-search';
import { followedOf } from '../../follow/followed';
import { listDecisions } from '../../observe/decisions';
import { withFlaggedRivals } from '../../recall/about';
import { rulesLoadedBy } from '../../recall/context-rules';
import { search, type Scored } from '../../recall/search';
import type { Soul } from '../../session';
import type { ClientId } from '../clients';
import { HEADINGS, invitation, memoryNotes, roomOf, type Listener } from './notes';

/** Long enough for the models' helper to start. After it, the prompt goes by words alone. */
const MEANING_MS = 2_000;
const LOOKED_AT = 20;

export async function promptNotes(soul: Soul, prompt: string, { client, conversation }: Listener): Promise<string[]> {
  const words = personsWords(prompt);
  return [
    memoryNotes(await bearingOn(soul, words, client), HEADINGS.prompt, conversation, roomOf(client).notes),
    looksLikeInstruction(words) ? invitation(words, conversation) : '',
  ];
}

/** The few memories and past decisions that bear on what a person typed, less the rules that the client has loaded. */
async function bearingOn(soul: Soul, words: string, client: ClientId): Promise<Memory[]> {
  // People put their request before a long paste or after it.
  const half = LIMITS.query / 2;
  const edges = words.length > LIMITS.query ? `${words.slice(0, half)}\n${words.slice(-half)}` : words;
  const query = redact(edges.toWellFormed()).text;
  if (contentTerms(query).length === 0) return [];

  const hits = await hitsFor(soul, query);
  const followed = followedOf(soul);
  const loaded = new Set(followed ? rulesLoadedBy(followed, client) : []);
  const near = present(
    soul,
    worthSaying(
      query,
      hits.filter(({ row }) => !loaded.has(row.id)),
    ),
  );
  const decided = decisionsNamedIn(query, listDecisions(soul)).filter(({ id }) => !near.some((each) => each.id === id));
  return withFlaggedRivals(soul, [...near, ...decided]);
}

async function hitsFor(soul: Soul, query: string): Promise<Scored[]> {
  const signal = AbortSignal.timeout(MEANING_MS);
  try {
    return (await search(soul, query, { limit: LOOKED_AT, signal, embedsBacklog: false })).hits;
  } catch (error) {
    if (!signal.aborted) throw error;
    return searchByWords(soul, query, { limit: LOOKED_AT }).hits;
  }
}
