import { episodeText, significanceOf } from '../../core/capture/episode';
import { extractClaims } from '../../core/capture/extract';
import { interactionInput } from '../../core/capture/inputs';
import { sentimentOf } from '../../core/capture/sentiment';
import { parseForStorage } from '../../core/inputs';
import { DEFAULT_DOMAIN } from '../../core/memory';
import type { Transaction } from '../../store/log/transaction';
import { recentEpisodes } from '../../store/tables/documents';
import { record } from '../history/recorder';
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

/** Stores the facts in what a user said and, if it is significant, the exchange itself, as one change. */
export async function observeInteraction(
  soul: Soul,
  input: unknown,
  options: ModelOptions & { dryRun?: boolean } = {},
): Promise<InteractionResult> {
  const given = parseForStorage(interactionInput, input);
  const { domain = DEFAULT_DOMAIN, scope = soul.scopes[0], importance, dedup, contradictions, redacted } = given;
  const exchange = { userInput: given.user_input, agentOutput: given.agent_output ?? '' };
  const config = readConfig(soul);
  const warnings: string[] = [];
  const sentiment = sentimentOf(exchange.userInput);
  const emotion = given.emotion || sentiment.emotion;
  const claims = extractClaims(exchange.userInput);
  const found = await findFacts(askerFor(soul, config, options), claims, warnings);
  const facts = found.flatMap((each, index) =>
    each.map((fact) => ({
      fact: { ...fact, domain, importance, dedup, contradictions, redacted: redactedIn(fact, redacted) },
      isRepeat: claims[index]!.isRepeat,
    })),
  );
  options.signal?.throwIfAborted();

  const work = (tx: Transaction): InteractionResult =>
    record(soul, scope, tx, { kind: 'retained', reason: 'an interaction' }, (recorder) => {
      const recent = recentEpisodes(recorder.db, domain, RECENT_EPISODES).map(({ content }) => content);
      const significance = significanceOf(exchange, sentiment.intensity, recent);
      const episode =
        significance >= config.interaction.minSignificance
          ? storeFact(recorder, { type: 'episodic', content: episodeText(exchange), domain, importance, emotion })
          : undefined;
      const stored = facts.flatMap(({ fact, isRepeat }) =>
        isRepeat && !changesBack(recorder.db, fact) ? [] : { ...storeFact(recorder, fact), content: fact.content },
      );
      const changeId = options.dryRun ? null : recorder.changeId;
      const results = stored.map((result) => ({ ...result, changeId }));
      return { results, significance, emotion, episodeId: episode?.id ?? null, redacted, changeId, warnings };
    });
  return options.dryRun ? soul.rehearse(scope, work) : soul.write(scope, work);
}
