import { episodeText, exchangeOnRecord, significanceOf } from '../../core/capture/episode';
import { extractClaims } from '../../core/capture/extract';
import { interactionInput } from '../../core/capture/inputs';
import { messagesIn } from '../../core/capture/messages';
import { sentimentOf } from '../../core/capture/sentiment';
import { isPerson } from '../../core/change';
import { parseForStorage } from '../../core/inputs';
import { DEFAULT_DOMAIN } from '../../core/memory';
import { recentEpisodes } from '../../store/tables/documents';
import type { LongWork } from '../background/long-work';
import { runSteps } from '../background/short-writes';
import { newChangeId, type Recorder } from '../history/recorder';
import { changesBack } from '../observe/decide';
import { storeFact } from '../observe/observe';
import type { Soul } from '../session';
import { readConfig } from '../upkeep/config';
import type { FactResult } from './document-part';
import { findFacts, redactedIn } from './find-facts';
import { askerFor, type ModelOptions } from './model';

const RECENT_EPISODES = 30;

export interface InteractionResult {
  /** One for each fact in the user's text. */
  results: FactResult[];
  significance: number;
  emotion: string | null;
  /** Null when the exchange was not significant enough to keep. */
  episodeId: string | null;
  redacted: number;
  changeId: string | null;
  warnings: string[];
}

type Episode = Pick<InteractionResult, 'significance' | 'episodeId'>;

/** Stores the facts in what a user said and, if it is significant, the exchange itself, as one change. */
export async function observeInteraction(
  soul: Soul,
  input: unknown,
  options: ModelOptions & LongWork & { dryRun?: boolean } = {},
): Promise<InteractionResult> {
  const given = parseForStorage(interactionInput, input);
  const { domain = DEFAULT_DOMAIN, scope = soul.scopes[0], importance, dedup, contradictions, redacted } = given;
  const messages = messagesIn([given.user_input]);
  const exchange = exchangeOnRecord(given.user_input, given.agent_output ?? '');
  const config = readConfig(soul);
  const warnings: string[] = [];
  const sentiment = sentimentOf(exchange.userInput);
  const emotion = given.emotion || sentiment.emotion;
  const claims = extractClaims(messages);
  const found = await findFacts(askerFor(soul, config, options), claims, warnings);

  // Weighed inside the write, so that of two that race with the same exchange only one keeps it.
  const keepEpisode = (recorder: Recorder): Episode[] => {
    const recent = recentEpisodes(recorder.db, domain, RECENT_EPISODES).map(({ content }) => content);
    const significance = significanceOf(exchange, sentiment.intensity, recent);
    const isKept = exchange.userInput !== '' && significance >= config.interaction.minSignificance;
    const episode = { type: 'episodic', content: episodeText(exchange), domain, importance, emotion } as const;
    return [{ significance, episodeId: isKept ? storeFact(recorder, episode).id : null }];
  };
  const factSteps = found.flatMap((each, index) =>
    each.map((bare) => {
      const fact = { ...bare, domain, importance, dedup, contradictions, redacted: redactedIn(bare, redacted) };
      const run = (recorder: Recorder): FactResult[] =>
        claims[index]!.isRepeat && !changesBack(recorder.db, { ...fact, confirmed: isPerson(soul.actor) })
          ? []
          : [{ ...storeFact(recorder, fact), content: fact.content }];
      return { scope, facts: [fact], run };
    }),
  );
  const steps = [{ scope, run: keepEpisode }, ...factSteps];
  const draft = { kind: 'retained', id: newChangeId(), reason: 'an interaction' } as const;
  const { outcomes, wrote } = await runSteps<Episode | FactResult>(soul, steps, draft, options);
  const changeId = wrote && !options.dryRun ? draft.id : null;
  const results = outcomes.filter((each) => 'action' in each).map((result) => ({ ...result, changeId }));
  const { significance, episodeId } = outcomes.find((each) => 'significance' in each)!;
  return { results, significance, emotion, episodeId, redacted, changeId, warnings };
}
