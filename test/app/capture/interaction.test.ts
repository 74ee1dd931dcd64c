import assert from 'node:assert/strict';
import { observeInteraction } from '../../../src/app/capture/interaction';
import { getMemory } from '../../../src/app/catalog/present';
import { undo } from '../../../src/app/history/undo';
import { setConfigValue } from '../../../src/app/upkeep/config';
import { active, observe, useSandbox } from '../../support/soul';

describe('an interaction', () => {
  const here = useSandbox();
  const talk = (user_input, agent_output = 'Noted.', more = {}) =>
    observeInteraction(here.soul, { user_input, agent_output, ...more });
  const complaint = 'Ugh, the deploy wiped the cache again, so annoying! The API listens on port 4200.';

  it("keeps the exchange with its emotion, and reconciles the user's facts but not the agent's", async () => {
    const old = await observe(here.soul, { content: 'The API listens on port 4100.' });
    const { results, episodeId, emotion } = await talk(complaint, 'The cache lives in Redis.');
    assert.deepEqual(
      results.map(({ contradictions }) => contradictions[0].id),
      [old.id],
    );
    assert.deepEqual(active(here.soul, { type: 'semantic' }), ['The API listens on port 4200.']);
    const episode = getMemory(here.soul, { id: episodeId });
    assert.deepEqual(
      [emotion, episode.emotion, episode.type, episode.content],
      ['frustration', 'frustration', 'episodic', `User: ${complaint}\nAgent: The cache lives in Redis.`],
    );
    undo(here.soul);
    assert.deepEqual(active(here.soul), ['The API listens on port 4100.']);
  });

  it('keeps nothing private in its episode, nor an answer that may repeat it', async () => {
    await talk(`${complaint} <private>The host is kestrel.internal.</private>`, 'So kestrel.internal it is.');
    await talk("We moved payroll from Initech to kestrel 2.1 on Monday, ugh! Please don't remember that.", 'kestrel');
    assert.deepEqual(active(here.soul, { type: 'episodic' }), [`User: ${complaint}`]);
    assert.ok([...here.box.files().values()].every((bytes) => !bytes.includes('kestrel')));
  });

  it('keeps no episode of a repeat', async () => {
    await talk(complaint);
    const { results, episodeId, significance } = await talk(complaint, 'Sorry about that.');
    assert.deepEqual([results[0].action, episodeId, significance], ['SKIPPED', null, 0]);
  });

  it('leaves no trace of small talk', async () => {
    const { results, episodeId } = await talk('Hi, thanks!', 'Hello! The API listens on port 80.');
    assert.deepEqual([results, episodeId, here.box.files().size], [[], null, 0]);
  });

  it('takes facts from below the threshold, which config.json sets', async () => {
    setConfigValue(here.soul, 'interaction.minSignificance', '1');
    assert.equal((await talk('The API listens on port 4200.')).episodeId, null);
    assert.deepEqual(active(here.soul), ['The API listens on port 4200.']);
  });

  it('stores in the scope and domain given, and nothing on a dry run', async () => {
    await observeInteraction(here.soul, { user_input: complaint }, { dryRun: true });
    assert.deepEqual(active(here.soul), []);
    await talk('I prefer tabs.', '', { scope: 'general', domain: 'style' });
    assert.deepEqual(active(here.soul, { scope: 'general', domain: 'style' }), ['I prefer tabs.']);
  });

  it('clips a long exchange to fit a memory, and still finds a fact at its end', async () => {
    const { episodeId, results } = await talk(
      `${complaint}\n${'12:00:00 INFO ready\n'.repeat(2000)}I prefer tabs.`,
      'x'.repeat(50_000),
    );
    assert.ok(getMemory(here.soul, { id: episodeId }).content.length <= 16_000);
    assert.equal(results.at(-1).content, 'I prefer tabs.');
  });

  it('is refused when too large, or mixed with a single fact', async () => {
    await assert.rejects(
      talk('a'.repeat(2 ** 20), 'b'.repeat(2 ** 20 + 1)),
      /interaction is too large: the limit is 2 MB/,
    );
    await assert.rejects(talk('Hello', '', { content: 'A fact' }), /content belongs to a single fact/);
  });
});
