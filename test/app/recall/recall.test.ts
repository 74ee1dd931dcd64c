import assert from 'node:assert/strict';
import fc from 'fast-check';
import { recordDecision, recordOutcome } from '../../../src/app/observe/decisions';
import { forget } from '../../../src/app/edit/forget';
import { recallByWords } from '../../../src/app/recall/recall';
import { observe, useSandbox } from '../../support/soul';

describe('recall', () => {
  const here = useSandbox();
  const store = (...facts: (string | object)[]) =>
    facts.map(
      (fact) => observe(here.soul, { dedup: false, ...(typeof fact === 'string' ? { content: fact } : fact) }).id,
    );
  const found = (query: string, filter = {}, options = {}) =>
    recallByWords(here.soul, { query, ...filter }, options).memories.map(({ content }) => content);

  const FACTS = [
    'Set maxRetryCount to 5 for the payment client',
    'The socket helpers live in lib/net.ts',
    "We won't support Internet Explorer",
    'The renderer is written in C++',
    'The installer is written in C#',
    'Do NOT edit generated files',
    'Call flush() before closing',
    'Notifications are batched',
    'Authentication goes through Keycloak',
    'The configuration was written by Ana',
    '生产数据库每天备份',
    '会議は火曜日です',
    '데이터베이스는 서울에 있습니다',
    'Резервные копии лежат на сервере',
    'Le café ouvre à huit heures',
  ];

  it('finds a memory by any kind of word, and takes no character for syntax', () => {
    store(...FACTS);
    const cases = {
      retry: 0,
      maxRetryCount: 0,
      'how many retries do payments get?': 0,
      'lib/net.ts': 1,
      'net.ts': 1,
      "won't": 2,
      'won’t': 2,
      'C++': 3,
      'c#': 4,
      NOT: 5,
      '(': 6,
      '"flush': 6,
      auth: 8,
      备份: 10,
      份: 10,
      会議: 11,
      데이터베이스: 12,
      сервера: 13,
      cafe: 14,
    };
    for (const [query, index] of Object.entries(cases)) assert.deepEqual(found(query), [FACTS[index]], query);
    for (const query of ['*', '%', '[', '"open', 'NOT AND', 'zebra']) assert.deepEqual(found(query), [], query);
  });

  it('finds a word with another particle, article or dotted letter', () => {
    const cases = {
      '배포가 언제야': '배포는 화요일에 한다',
      istanbul: 'İstanbul sunucusu yedeklenir',
      izmir: "Yedekler İzmir'de",
      نشر: 'يتم النشر يوم الثلاثاء',
    };
    store(...Object.values(cases));
    for (const [query, fact] of Object.entries(cases)) assert.deepEqual(found(query), [fact], query);
  });

  it('finds a word at each stage of being typed', () => {
    store(...FACTS);
    const words = {
      configuration: 9,
      maxRetryCount: 0,
      'lib/net.ts': 1,
      notifications: 7,
      closing: 6,
      written: 9,
      retry: 0,
    };
    for (const [word, index] of Object.entries(words)) {
      for (let length = 3; length <= word.length; length++) {
        const typed = word.slice(0, length);
        assert.ok(found(typed, {}, { isBeingTyped: true }).includes(FACTS[index]!), typed);
      }
    }
    assert.equal(found('written in C++ rend', {}, { isBeingTyped: true })[0], FACTS[3]);
  });

  it('takes a longer word for the one asked only when that is nowhere, and never a longer number', () => {
    store('The portal is public', 'Metrics use 41000');
    assert.deepEqual([found('port'), found('4100')], [['The portal is public'], []]);
    store('The port is closed');
    assert.deepEqual(found('port'), ['The port is closed']);
  });

  it('ranks all types and both scopes together, rare words first', () => {
    store(
      { content: 'Ana reviews the deploy scripts', type: 'social' },
      { content: 'I deploy with a canary first', scope: 'general' },
      { content: 'The deploy failed on Monday', type: 'episodic' },
      { content: 'To deploy, run make ship', type: 'procedural' },
    );
    const { memories, omitted } = recallByWords(here.soul, { query: 'canary deploy', limit: 3 });
    assert.deepEqual([memories[0]!.scope, omitted], ['general', 1]);
    assert.ok(memories[0]!.score > memories[1]!.score && memories[1]!.score >= memories[2]!.score);
  });

  it('lets importance, count and recency settle near ties, and nothing more', () => {
    store({ content: 'Queue alpha drains nightly', importance: 9 });
    store(...Array.from({ length: 100 }, (_, i) => `Queue q${i} drains nightly`));
    store({ content: 'Lunch is at noon', importance: 10 }, { content: 'The billing queue is sharded', importance: 1 });
    observe(here.soul, { content: 'Queue q7 drains nightly', contradictions: false });
    const order = ['Queue alpha drains nightly', 'Queue q7 drains nightly', 'Queue q99 drains nightly'];
    assert.deepEqual(found('drains', { limit: 3 }), order);
    assert.equal(found('billing queue')[0], 'The billing queue is sharded');
    assert.ok(!found('queue', { limit: 5000 }).includes('Lunch is at noon'));
  });

  it('prefers the match that was stored next to the rest of the query', () => {
    store('The certificate is in Vault', 'Ana renews it', 'Lunch is at noon', 'Logs go to Loki', 'Bo renews domains');
    const order = found('who renews the certificate?');
    assert.deepEqual(order, ['The certificate is in Vault', 'Ana renews it', 'Bo renews domains']);
  });

  it('puts first the memory that says it in those very words', () => {
    store('Billing does not call the search service', 'Search does call billing');
    assert.equal(found('does not call')[0], 'Billing does not call the search service');
  });

  it('puts first the memory whose subject is asked about', () => {
    store('Ana reviews the billing code', 'Bo reviews for Ana');
    assert.equal(found('what does Ana review?')[0], 'Ana reviews the billing code');
  });

  it('finds a thing by its other name, after what has the name asked', () => {
    store('Back up the DB first', 'The database is large', 'Kubernetes runs in two regions');
    assert.deepEqual(
      [found('db'), found('k8s')],
      [['Back up the DB first', 'The database is large'], ['Kubernetes runs in two regions']],
    );
  });

  it('filters before it counts', () => {
    store(
      ...Array.from({ length: 20 }, (_, i) => `Cache ${i}`),
      { content: 'Clear the cache with make clean, then restart', type: 'procedural' },
      { content: 'The cache of the mobile app is on disk', domain: 'mobile' },
      { content: 'Never share a cache between two tenants', importance: 8 },
    );
    for (const filter of [{ type: 'procedural' }, { domain: 'mobile' }, { minImportance: 8 }]) {
      const { memories, omitted } = recallByWords(here.soul, { query: 'cache', limit: 1, ...filter });
      assert.deepEqual([memories[0]!.content.length > 20, omitted], [true, 0], JSON.stringify(filter));
    }
  });

  it('never gives a superseded or deleted memory', () => {
    const [old, deleted] = store("Port 4100 won't change", "Port 9090 won't move");
    store({ content: 'Port 4200 is ours', replaces: old });
    forget(here.soul, { ids: [deleted] });
    assert.deepEqual([found('port'), found("won't")], [['Port 4200 is ours'], []]);
  });

  it('finds a decision by its entities, context, outcome and lessons', () => {
    const { id } = recordDecision(here.soul, {
      decision: 'Scale by queue depth',
      entities: ['KEDA'],
      context: 'CPU lags',
    }).memory;
    recordOutcome(here.soul, { id, status: 'success', outcome: 'Halved the bill', lessons: ['Keep a floor'] });
    for (const query of ['keda', 'cpu', 'bill', 'floor'])
      assert.deepEqual(found(query), ['Scale by queue depth'], query);
    forget(here.soul, { ids: [id] });
    assert.deepEqual(recallByWords(here.soul, { query: 'keda cpu bill floor' }), { memories: [], omitted: 0 });
  });

  it('finds any text by itself, typed or not', () => {
    const text = fc.string({
      unit: fc.oneof(
        fc.constantFrom(...'ab ("\'*[]%\\-.N'),
        fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 }),
      ),
      minLength: 1,
    });
    let domain = 0;
    fc.assert(
      fc.property(text, fc.boolean(), (content, isBeingTyped) => {
        fc.pre(/[!-~]/.test(content));
        const [id] = store({ content, domain: `d${++domain}` });
        const { memories } = recallByWords(here.soul, { query: content, domain: `d${domain}` }, { isBeingTyped });
        assert.deepEqual(
          memories.map((memory) => memory.id),
          [id],
        );
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  it('names what is wrong with a query', () => {
    assert.throws(() => found(' '), /query is blank/);
    assert.throws(() => found('a'.repeat(4001)), /query is too long: the limit is 4,000/);
    assert.throws(() => found('a', { limit: 0 }), /limit must be a whole number of 1 or more/);
  });
});
