import assert from 'node:assert/strict';
import { getMemory } from '../../../src/app/catalog/present';
import { undo } from '../../../src/app/history/undo';
import { observeTogether } from '../../../src/app/observe/observe';
import { active, observe, useSandbox } from '../../support/soul';

describe('observe', () => {
  const here = useSandbox();
  const say = (content: string, fields = {}) => observe(here.soul, { content, ...fields });
  const get = (id: string) => getMemory(here.soul, { id });
  const PORT = 'The API listens on port 4100';
  const NEW_PORT = 'The API listens on port 4200';

  it('creates a memory with the defaults', () => {
    const { id, action, matchId, similarity, changeId } = say(`  ${PORT}\r\n`);
    assert.deepEqual([action, matchId, similarity], ['CREATED', null, null]);
    assert.match(`${id} ${changeId}`, /^[0-9a-f]{12} [0-9a-f]{12}$/);
    const { createdAt, updatedAt, ...memory } = get(id.slice(0, 4));
    assert.equal(new Date(createdAt).toISOString(), updatedAt);
    assert.deepEqual(memory, {
      ...{ id, type: 'semantic', content: PORT, importance: 5, domain: 'default', emotion: null, scope: 'project' },
      ...{ project: 'project', status: 'active', supersededBy: null, conflictsWith: [], seenCount: 1, origin: 'cli' },
      ...{
        anchor: null,
        decision: null,
        revision: 1,
        heading: null,
        paths: [],
        branch: null,
        confirmed: true,
        private: false,
        stale: null,
        shared: false,
        source: null,
      },
    });
  });

  it('skips a repeat, which raises the count and adds only what was lacking', () => {
    const { id } = say(PORT, { importance: 3 });
    const before = get(id);
    assert.deepEqual([say(`${PORT}.`).id, get(id)], [id, { ...before, seenCount: 2 }]);
    say(PORT, { importance: 8, emotion: 'relief' });
    say(PORT, { importance: 2, emotion: 'worry' });
    assert.deepEqual([get(id).seenCount, get(id).importance, get(id).emotion], [4, 8, 'relief']);
  });

  it('merges an enrichment, which inherits from the memory that it supersedes', () => {
    here.box.write('a.ts', 'const retries = 3;\n');
    const old = say('The billing service uses Postgres', { importance: 8, emotion: 'trust', at: 'a.ts:1' });
    const { action, id, matchId } = say('The billing service uses Postgres with read replicas', { importance: 4 });
    assert.deepEqual([action, matchId, get(old.id).supersededBy], ['MERGED', old.id, id]);
    const { seenCount, importance, emotion, anchor } = get(id);
    assert.deepEqual([seenCount, importance, emotion, anchor.state], [2, 8, 'trust', 'fresh']);
  });

  it('supersedes a contradicted memory, and lets the value change back', () => {
    const old = say(PORT);
    const [{ id, resolution, reason }] = say(NEW_PORT).contradictions;
    assert.deepEqual([id, resolution], [old.id, 'superseded']);
    assert.match(reason, /4100 → 4200/);
    assert.equal(say(PORT).action, 'CREATED');
    assert.deepEqual(active(here.soul), [PORT]);
  });

  it('skips a late echo of an overtaken change, and raises no count', () => {
    say('The timeout changed from 10 to 20');
    const current = say('The timeout changed from 20 to 30');
    const echo = say('The timeout changed from 10 to 20');
    assert.deepEqual(
      [echo.action, echo.id, echo.changeId, get(current.id).seenCount],
      ['SKIPPED', current.id, null, 1],
    );
  });

  for (const [name, first, second, action, remaining] of [
    ['keeps domains apart', { domain: 'a' }, { domain: 'b' }, 'CREATED', 2],
    ['keeps scopes apart', { scope: 'general' }, {}, 'CREATED', 2],
    ['keeps types apart', { type: 'procedural' }, { type: 'semantic' }, 'CREATED', 2],
    ['skips a repeat of another type when none is given', { type: 'social' }, {}, 'SKIPPED', 1],
    ['takes a domain in any case for one', { domain: 'Ärger [x]' }, { domain: 'äRGER [X]' }, 'SKIPPED', 1],
    ['keeps each event', { type: 'episodic' }, { type: 'episodic' }, 'CREATED', 2],
    ['skips a repeated event on request', { type: 'episodic' }, { type: 'episodic', dedup: true }, 'SKIPPED', 1],
    ['writes raw on request', {}, { dedup: false }, 'CREATED', 2],
    ['takes null for absent', {}, { type: null, scope: null, dedup: null }, 'SKIPPED', 1],
  ] as const) {
    it(name, () => {
      say(PORT, first);
      assert.deepEqual([say(PORT, second).action, active(here.soul).length], [action, remaining]);
    });
  }

  for (const [fields, resolutions] of [
    [{ dedup: false }, []],
    [{ contradictions: false }, []],
    [{ dedup: false, contradictions: true }, ['superseded']],
    [{ type: 'procedural' }, ['flagged']],
    [{ scope: 'general' }, []],
  ] as const) {
    it(`resolves a changed value with ${JSON.stringify(fields)} as [${resolutions}]`, () => {
      say(PORT);
      const { action, contradictions } = say(NEW_PORT, fields);
      assert.deepEqual([action, contradictions.map(({ resolution }) => resolution)], ['CREATED', resolutions]);
    });
  }

  it('supersedes the memory that it is told to, taking its type and domain', () => {
    const old = say('Releases are cut by hand', { type: 'procedural', domain: 'ops' });
    const { id, contradictions } = say('Run make ship', { replaces: old.id.slice(0, 5) });
    assert.deepEqual(
      [contradictions[0].id, get(old.id).supersededBy, get(id).type, get(id).domain],
      [old.id, id, 'procedural', 'ops'],
    );
    assert.throws(() => say('Run make release', { replaces: old.id }), /was superseded by/);
  });

  it('never lets a write in a project change a general memory', () => {
    const { id } = say(PORT, { scope: 'general' });
    assert.throws(() => say(NEW_PORT, { replaces: id }), /is a general memory/);
    assert.deepEqual(active(here.soul), [PORT]);
  });

  it('shows a general memory in every project, and with no folder', async () => {
    say('I prefer tabs', { scope: 'general' });
    say(PORT);
    const [other, none] = [
      await here.box.open({ folder: here.box.mkdir('other') }),
      await here.box.open({ folder: null }),
    ];
    observe(none, { content: 'I like tea' });
    assert.deepEqual([active(other), active(none)], Array(2).fill(['I like tea', 'I prefer tabs']));
    assert.throws(() => observe(none, { content: PORT, scope: 'project' }), /no folder is open/);
  });

  it('says in a dry run what it would do, and does nothing', () => {
    say(PORT);
    const before = here.box.files();
    const { contradictions, changeId } = observe(here.soul, { content: NEW_PORT }, { dryRun: true });
    assert.deepEqual([contradictions.length, changeId, active(here.soul)], [1, null, [PORT]]);
    assert.deepEqual(here.box.files(), before);
  });

  it('stores several facts as one change', async () => {
    await observeTogether(here.soul, [{ content: PORT }, { content: 'I like tea' }]);
    undo(here.soul);
    assert.deepEqual(active(here.soul), []);
  });

  it('redacts secrets in every field before the disk, and counts them', () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const { id, redacted } = say(`CI uses ${token}`, { domain: token, emotion: token });
    assert.deepEqual([redacted, get(id).content], [3, 'CI uses [REDACTED]']);
    for (const [file, bytes] of here.box.files()) assert.ok(!bytes.includes('a1B2'), file);
  });

  it('cleans control characters and lone surrogates, and keeps the rest as given', () => {
    const { id } = say("a\0b \x1b[31mred\x1b[0m \ud800\r\n\t'; DROP TABLE memories; -- 👩‍💻");
    assert.equal(get(id).content, "ab red \ufffd\n\t'; DROP TABLE memories; -- 👩‍💻");
  });

  it('counts the limit in characters', () => {
    assert.equal(say('😀'.repeat(16_000)).action, 'CREATED');
  });

  for (const [fields, message] of [
    [{ content: ' \n\u200b' }, /^content is blank/],
    [{ content: undefined }, /^content is required/],
    [{ content: 7 }, /^content must be text/],
    [{ content: 'x'.repeat(16_001) }, /^content is too long: the limit is 16,000 characters\.$/],
    [{ domain: 'x'.repeat(201) }, /^domain is too long: the limit is 200/],
    [{ domain: ' ' }, /^domain is blank/],
    [{ type: 'core' }, /^type must be one of: semantic, episodic, procedural, social/],
    [{ importance: 11 }, /^importance must be a whole number from 1 to 10/],
    [{ importance: 2.5 }, /^importance must be a whole number/],
    [{ dedup: 'no' }, /^dedup must be true or false/],
    [{ replaces: 'ab' }, /^replaces is too short/],
  ] as const) {
    it(`refuses input with: ${message.source}`, () => {
      assert.throws(() => observe(here.soul, { content: PORT, ...fields }), { code: 'invalid-input', message });
      assert.equal(here.box.files().size, 0);
    });
  }
});

describe('a text that redaction lengthens', () => {
  const here = useSandbox();

  it('is refused once it is past the limit, as it could not be imported again', () => {
    const content = 'The database is postgres://app:pw1@db.example.com/app '.padEnd(16_000, 'x');
    assert.throws(() => observe(here.soul, { content }), /content is too long/);
    assert.equal(observe(here.soul, { content: content.slice(0, -7) }).redacted, 1);
  });
});
