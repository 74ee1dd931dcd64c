import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { retain } from '../../../src/app/capture/retain';
import { setConfigValue } from '../../../src/app/upkeep/config';
import { deleteDocument, listDocuments } from '../../../src/app/capture/documents';
import { edit } from '../../../src/app/edit/edit';
import { forget } from '../../../src/app/edit/forget';
import { listMemories } from '../../../src/app/recall/list';
import { purge } from '../../../src/app/edit/purge';
import { undo } from '../../../src/app/history/undo';
import { useClock } from '../../support/clock';
import { active, observe, useSandbox } from '../../support/soul';

const PNPM = 'We use pnpm for installs.';
const DEPLOYS = 'We deploy on Tuesdays.';
const OWNER = 'Priya owns the billing service.';

describe('retaining', () => {
  const here = useSandbox();
  const setClock = useClock();
  beforeEach(() => setClock('2026-03-02T12:00:00'));
  const say = (session, content, more = {}) => retain(here.soul, { session, content, ...more });
  const all = () => listMemories(here.soul, { all: true });

  it('keeps sessions and documents apart whose names differ only in a secret', async () => {
    const [one, other] = ['a', 'b'].map((letter) => `https://ci:${letter}x7Kq92mZ@wiki.example.com/notes`);
    await say(one, PNPM);
    await say(other, DEPLOYS);
    await say(undefined, OWNER, { document_id: one });
    await say(undefined, 'Hello', { document_id: other });
    assert.deepEqual(active(here.soul), [OWNER, DEPLOYS, PNPM]);
    assert.ok([...here.box.files().values()].every((bytes) => !bytes.includes('x7Kq92mZ')));
  });

  describe('the same news', () => {
    const change = 'nudge_interval changed from 10 to 20';

    it('twice in one text is stored once, and again only to change a value back', async () => {
      const [later, port] = ['nudge_interval changed from 20 to 30', (n) => `The API listens on port ${n}`];
      await say('s', [change, port(80), PNPM, later, port(81), change, port(80), PNPM].join('\n\n'));
      assert.deepEqual(
        listMemories(here.soul, {})
          .map(({ content, seenCount, conflictsWith }) => [content, seenCount, conflictsWith])
          .sort(),
        [port(80), PNPM, later].map((content) => [content, 1, []]),
      );
    });

    it('from 16 sessions is one document and one fact, and a late echo of it undoes no later change', async () => {
      for (let n = 0; n < 16; n++) await say(`session-${n}`, change);
      assert.deepEqual(
        listDocuments(here.soul).map(({ parts, facts }) => [parts, facts]),
        [[16, 1]],
      );
      assert.deepEqual(
        all().map(({ content, seenCount }) => [content, seenCount]),
        [[change, 16]],
      );

      await say('next', 'nudge_interval changed from 20 to 30');
      const echo = await say('late', change);
      assert.equal(echo.results[0].action, 'SKIPPED');
      assert.deepEqual(
        listMemories(here.soul, {}).map(({ content, seenCount }) => [content, seenCount]),
        [['nudge_interval changed from 20 to 30', 1]],
      );

      await say('next', 'Never mind.', { update_mode: 'replace' });
      assert.deepEqual(active(here.soul), [change], 'the echo does not hold up the change that overtook it');
    });

    for (const more of [{ session: 'a' }, {}, { document_id: 'notes' }, { session: 'a', update_mode: 'append' }]) {
      it(`sent twice changes nothing, with ${JSON.stringify(more)}`, async () => {
        await say(undefined, `${PNPM} Thanks!`, more);
        const stamp = here.soul.stamp();
        const { results, unchanged, changeId } = await say(undefined, `${PNPM} Thanks!`, more);
        assert.deepEqual([results, unchanged, changeId, here.soul.stamp()], [[], 1, null, stamp]);
      });
    }

    it('in a growing transcript brings back nothing that was deleted, purged or superseded', async () => {
      const text = `User: ${PNPM} ${DEPLOYS} The API listens on port 3000.`;
      const [deleted, purged] = (await say('a', text)).results;
      forget(here.soul, { ids: [deleted.id] });
      purge(here.soul, { id: purged.id });
      await observe(here.soul, { content: 'The API listens on port 4000.' });
      await say('a', `${text}\nAssistant: Noted.\nUser: ${OWNER}`);
      assert.deepEqual(active(here.soul), [OWNER, 'The API listens on port 4000.']);
    });
  });

  describe('a conversation', () => {
    const port = (n) => `The API listens on port ${n}.`;
    const transcript = (...said) => said.map((each) => `User: ${each}\nAssistant: Noted.`).join('\n');

    it('appends, unless config.json says otherwise, while a named document is replaced', async () => {
      await say('a', `${PNPM} ${DEPLOYS}`);
      assert.equal((await say('a', 'thanks, looks good')).updateMode, 'append');
      await say(undefined, OWNER, { document_id: 'notes' });
      assert.equal((await say(undefined, 'Hello', { document_id: 'notes' })).retired.length, 1);
      assert.deepEqual(active(here.soul), [DEPLOYS, PNPM]);
      setConfigValue(here.soul, 'retain.updateMode', 'replace');
      await say('a', PNPM);
      assert.deepEqual(active(here.soul), [PNPM]);
    });

    it('ends at the value that it gave last, message by message or as a growing transcript, and stays there', async () => {
      let run = 0;
      const values = fc.array(fc.constantFrom(4100, 4200, 4300), { minLength: 1, maxLength: 6 });
      const property = fc.asyncProperty(values, fc.boolean(), async (ports, grows) => {
        const domain = `run-${run++}`;
        const said = ports.map(port);
        for (const [index, latest] of said.entries()) {
          const whole = transcript(...said.slice(0, index + 1));
          await say(domain, grows ? whole : latest, { domain });
          assert.deepEqual(active(here.soul, { domain }), [latest]);
          assert.equal((await say(domain, whole, { domain })).changeId, null);
        }
      });
      await fc.assert(property, { seed: 3, numRuns: 25, examples: [[[4100, 4200, 4100], false]] });
    });

    for (const joint of ['; later, ', undefined]) {
      it(`ends at a retraction, ${joint ? 'in the same message' : 'in a later message'}`, async () => {
        const said = [
          'we use pytest-httpx for mocking',
          "actually scratch the pytest-httpx thing, we're moving to respx",
        ];
        for (const message of joint ? [said.join(joint)] : said) await say('a', message);
        assert.deepEqual(active(here.soul), ['We switched from pytest-httpx to respx']);
      });
    }

    it('is not set back by an old copy of its transcript', async () => {
      await say('a', transcript(port(4100), PNPM, port(4200)));
      assert.equal((await say('a', transcript(port(4100), PNPM))).changeId, null);
    });

    it("from an agent goes back on its own words, but not on a person's", async () => {
      const agent = await here.box.open({ origin: 'agent' });
      await retain(agent, { session: 'a', content: port(4100) });
      await retain(agent, { session: 'a', content: port(4200) });
      await observe(here.soul, { content: port(4200) });
      await retain(agent, { session: 'a', content: port(4100) });
      assert.deepEqual(all().filter(({ conflictsWith }) => conflictsWith.length > 0).length, 2);
      assert.deepEqual(active(here.soul), [port(4100), port(4200)]);
    });

    for (const [name, first, again] of [
      ['a day later', `${port(4200)}\n${PNPM}`, `${port(4200)}\n${PNPM}`],
      ['with a line added', port(4200), `${port(4200)}\nThanks for that.`],
      ['with a line put first', `${port(4200)}\n${PNPM}`, `Good morning.\n${port(4200)}\n${PNPM}`],
    ]) {
      it(`with no session brings nothing back when it is sent again ${name}`, async () => {
        const [, other] = (await say(undefined, first)).results;
        if (other) forget(here.soul, { ids: [other.id] });
        await observe(here.soul, { content: port(4300) });
        setClock('2026-03-03T12:00:00');
        assert.deepEqual((await say(undefined, again)).results, []);
        assert.deepEqual(active(here.soul), [port(4300)]);
        await say(undefined, `Remember that ${port(4200).toLowerCase()}`);
        assert.match(active(here.soul).join(), /^[^,]*4200\.$/);
      });
    }
  });

  it("stores nothing of Soul's own output", async () => {
    const { box, soul } = here;
    await observe(soul, { content: 'The API listens on port 4100.', domain: 'api' });
    box.write('.soul/shared/cache.md', 'The cache holds pages for 9 minutes.');
    await observe(soul, { content: `${DEPLOYS}\n\nNever deploy on Fridays.`, scope: 'general' });
    box.json(['export', '--into', box.write('AGENTS.md', `${PNPM}\n`)]);
    const commands = [['context'], ['think', 'port'], ['list'], ['recall', 'port'], ['export', '--format', 'markdown']];
    const outputs = commands.map((args) => box.run(args).stdout);
    for (const output of [...outputs, outputs[0].replace(/^.*/, '')]) {
      assert.match(output, /4100/);
      assert.deepEqual((await say('a', output)).results, [], output);
    }
    const { results } = await say(
      'a',
      `${fs.readFileSync(path.join(box.folder, 'AGENTS.md'))}\n${outputs[0]}\n${OWNER}`,
    );
    assert.deepEqual(
      results.map(({ content }) => content),
      [PNPM, OWNER],
    );
  });

  for (const text of [
    '<private>\nThe staging host is kestrel.internal.\n</private>',
    '<PRIVATE>a <private>b</private> We use kestrel for payroll.</private>',
    '<private>\nWe use kestrel for payroll.',
    "We use kestrel for payroll. Please don't remember that.",
    'We use kestrel for payroll (dont save this)',
    'We use kestrel for payroll.\n\nDo not store that in your memory.',
    "User: We use kestrel for payroll.\nAssistant: OK.\nUser: oh, don't remember that",
    "Don't remember this:\n\nWe use kestrel for payroll.",
    'Off the record, we use kestrel for payroll.',
  ]) {
    it(`keeps nothing private, and the rest as usual: ${JSON.stringify(text)}`, async () => {
      await say('a', `${PNPM}\n\n${text}`);
      assert.deepEqual(active(here.soul), [PNPM]);
    });
  }

  it('takes no other "don\'t" for a request to keep something private', async () => {
    await say('a', `${PNPM} I don't remember that. Don't store it in a cookie. What does \`<private>\` do? ${OWNER}`);
    assert.deepEqual(active(here.soul), [OWNER, PNPM]);
  });

  it('says on a dry run what it would do', async () => {
    await say('a', 'The API listens on port 80.');
    const stamp = here.soul.stamp();
    const { results, changeId } = await retain(here.soul, { content: 'The API listens on port 81.' }, { dryRun: true });
    assert.deepEqual(
      [results[0].contradictions[0].resolution, changeId, here.soul.stamp()],
      ['superseded', null, stamp],
    );
  });

  describe('with replace', () => {
    const say = (session, content, more = {}) =>
      retain(here.soul, { session, content, update_mode: 'replace', ...more });

    it("leaves other sessions' parts, and those of calls with no session", async () => {
      await say('a', PNPM);
      await say(undefined, DEPLOYS);
      await say('b', OWNER);
      await say(undefined, 'Hello');
      assert.deepEqual(active(here.soul), [OWNER, DEPLOYS, PNPM]);
      assert.equal(listDocuments(here.soul).length, 1);
    });

    it('keeps ids, observes what is new and retires what is gone, as one change', async () => {
      const [kept, gone] = (await say('a', `${PNPM} ${DEPLOYS}`)).results;
      const { retired, results } = await say('a', `${PNPM} ${OWNER}`);
      assert.deepEqual(retired, [gone.id]);
      assert.deepEqual(
        listMemories(here.soul, {})
          .map(({ id }) => id)
          .sort(),
        [kept.id, results[0].id].sort(),
      );
      undo(here.soul);
      assert.deepEqual(active(here.soul), [DEPLOYS, PNPM]);
    });

    it("can be undone after another session's retain", async () => {
      const { changeId } = await say('a', PNPM);
      await say('b', OWNER);
      undo(here.soul, { change: changeId });
      assert.deepEqual(active(here.soul), [OWNER]);
    });

    for (const [name, support] of [
      ['another session', () => say('b', PNPM)],
      ['another document', () => say(undefined, PNPM, { document_id: 'notes' })],
      ['a direct observe', () => observe(here.soul, { content: PNPM })],
      ['an edit', (id) => edit(here.soul, { id, importance: 9 })],
    ]) {
      it(`retires nothing that ${name} supports`, async () => {
        await support((await say('a', PNPM)).results[0].id);
        assert.deepEqual((await say('a', 'Hello')).retired, []);
        assert.deepEqual(active(here.soul), [PNPM]);
      });
    }

    it('keeps a typed fact that it enriched and then dropped', async () => {
      await observe(here.soul, { content: 'The API is written in Go' });
      assert.equal((await say('a', 'The API is written in Go 1.22 with chi.')).results[0].action, 'MERGED');
      await say('a', 'Hello');
      assert.match(active(here.soul).join('|'), /^The API is written in Go[^|]*$/);
    });

    it('revives the latest supported memory behind the one that it retires', async () => {
      const typed = await observe(here.soul, { content: 'The API listens on port 3000.' });
      await say('a', 'The API listens on port 4000.');
      await say('a', 'The API listens on port 5000.');
      assert.deepEqual(active(here.soul), ['The API listens on port 5000.']);
      assert.deepEqual((await say('a', 'Hello')).revived, [typed.id]);
      assert.deepEqual(active(here.soul), ['The API listens on port 3000.']);
    });

    it('keeps the memory of a sentence that is only retouched', async () => {
      const [{ id }] = (await say('a', PNPM)).results;
      const { results, retired } = await say('a', 'we use pnpm for installs');
      assert.deepEqual([results[0].id, retired], [id, []]);
    });

    it('follows a sentence that now says less', async () => {
      await say('a', 'The API is written in Go 1.22 with chi.');
      await say('a', 'The API is written in Go.');
      assert.deepEqual(active(here.soul), ['The API is written in Go.']);
    });

    it('replaces every part under an explicit id', async () => {
      await say('a', PNPM);
      const { documentId } = await say('b', DEPLOYS);
      const result = await say('c', `${DEPLOYS} ${OWNER}`, { document_id: documentId });
      assert.deepEqual([result.strategy, result.unchanged], ['explicit', 1]);
      assert.deepEqual(active(here.soul), [OWNER, DEPLOYS]);
    });

    it('leaves active just what some session last said', async () => {
      const facts = [PNPM, DEPLOYS, OWNER, 'Never log passwords.'];
      const step = fc.tuple(fc.constantFrom('a', 'b', 'c'), fc.subarray(facts), fc.constantFrom('replace', 'append'));
      let run = 0;
      const property = fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
        const domain = `run-${run++}`;
        const said = new Map();
        for (const [session, some, update_mode] of steps) {
          await say(domain + session, `Hello. ${some.join(' ')}`, { domain, update_mode });
          said.set(session, update_mode === 'append' ? [...(said.get(session) ?? []), ...some] : some);
          assert.deepEqual(active(here.soul, { domain }), [...new Set([...said.values()].flat())].sort());
        }
      });
      await fc.assert(property, { seed: 6, numRuns: 25 });
    });
  });

  describe('names a document', () => {
    it('by the day on which the session was first seen', async () => {
      setClock('2026-03-02T23:59:00');
      const { documentId } = await say('night', PNPM);
      assert.equal(documentId, `${here.soul.project().id}-2026-03-02`);
      setClock('2026-03-03T00:01:00');
      assert.equal((await say('night', `${PNPM} ${OWNER}`)).documentId, documentId);
      assert.match((await say('morning', DEPLOYS)).documentId, /-2026-03-03$/);
    });

    it('by the session and its start, when config.json says so', async () => {
      setConfigValue(here.soul, 'retain.documentIdStrategy', 'session');
      setConfigValue(here.soul, 'retain.updateMode', 'append');
      setClock('2026-03-02T12:00:00Z');
      await say('a', PNPM);
      setClock('2026-03-09T12:00:00Z');
      const { documentId, strategy, updateMode } = await say('a', OWNER);
      assert.deepEqual([documentId, strategy, updateMode], ['a-20260302T120000Z', 'session', 'append']);
      assert.deepEqual(active(here.soul), [OWNER, PNPM]);
    });

    it('by date, and says so, when there is no session to name it by', async () => {
      const { strategy, warnings } = await say(undefined, PNPM, { document_id_strategy: 'session' });
      assert.equal(strategy, 'date');
      assert.match(warnings[0], /no session was given/);
    });
  });

  it('deletes a document with the facts that only it supported, reversibly', async () => {
    await say(undefined, `${PNPM} ${DEPLOYS}`, { document_id: 'notes' });
    await say('a', PNPM);
    assert.equal((await deleteDocument(here.soul, { id: 'notes' })).retired.length, 1);
    assert.deepEqual([active(here.soul), listDocuments(here.soul).length], [[PNPM], 1]);
    await assert.rejects(deleteDocument(here.soul, { id: 'notes' }), /No document has the id notes/);
    undo(here.soul);
    assert.deepEqual([active(here.soul), listDocuments(here.soul).length], [[DEPLOYS, PNPM], 2]);
  });

  it('keeps neither secrets nor the chatter around the facts', async () => {
    const text = 'The database is at postgres://app:hunter2secret@db/app. What a splendid morning!';
    assert.equal((await say('a', text)).redacted, 1);
    here.soul.rest();
    assert.deepEqual(active(here.soul), ['The database is at postgres://app:[REDACTED]@db/app.']);
    for (const [file, bytes] of here.box.files()) assert.doesNotMatch(bytes.toString(), /hunter2|splendid/, file);
  });

  for (const [input, message] of [
    [{ content: ' \n' }, /content is blank/],
    [{ content: 'é'.repeat(2 ** 20 + 1) }, /content is too large: the limit is 2 MB/],
    [{ content: PNPM, session: 's'.repeat(201) }, /session is too long/],
    [{ content: PNPM, update_mode: 'merge' }, /update_mode must be one of: replace, append/],
  ]) {
    it(`refuses bad input, and writes nothing: ${message.source}`, async () => {
      await assert.rejects(retain(here.soul, input), message);
      assert.equal(here.box.files().size, 0);
    });
  }
});
