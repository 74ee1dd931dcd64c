import assert from 'node:assert/strict';
import fc from 'fast-check';
import { edit } from '../../src/app/edit/edit';
import { forget } from '../../src/app/edit/forget';
import { listMemories } from '../../src/app/recall/list';
import { purge } from '../../src/app/edit/purge';
import { restore } from '../../src/app/edit/restore';
import type { Soul } from '../../src/app/session';
import { undo } from '../../src/app/history/undo';
import { observe, Sandbox } from '../support/soul';

// The facts share no word, so that the model needs no rule but "the same text is the same fact".
const WORDS = ['alpha', 'bravo', 'charlie', 'delta', 'echo', 'foxtrot'];

type Entry = { id: string; content: string; scope: string; status: string; seenCount: number; importance: number };

class Model {
  entries: Entry[] = [];
  /** The state before each change that can still be undone. */
  past: Entry[][] = [];

  remember() {
    this.past.push(structuredClone(this.entries));
  }

  holder(content: string, scope: string) {
    return this.entries.find(
      (entry) => entry.content === content && entry.scope === scope && entry.status === 'active',
    );
  }
}

const OPERATIONS: Record<string, (soul: Soul, model: Model, pick: number, entry?: Entry) => void> = {
  observe(soul, model, pick) {
    const [content, scope] = [WORDS[pick % WORDS.length], pick % 7 < 2 ? 'general' : 'project'];
    const { id, action } = observe(soul, { content, scope });
    model.remember();
    const known = model.holder(content, scope);
    assert.equal(action, known ? 'SKIPPED' : 'CREATED');
    if (known) known.seenCount++;
    else model.entries.push({ id, content, scope, status: 'active', seenCount: 1, importance: 5 });
  },
  edit(soul, model, pick, entry) {
    const importance = 1 + (pick % 10);
    if (!entry || entry.importance === importance) return;
    if (entry.status !== 'active') return assert.throws(() => edit(soul, { id: entry.id, importance }), /deleted/);
    edit(soul, { id: entry.id, importance });
    model.remember();
    entry.importance = importance;
  },
  move(soul, model, _pick, entry) {
    const scope = entry?.scope === 'project' ? 'general' : 'project';
    if (entry?.status !== 'active' || model.holder(entry.content, scope)) return;
    edit(soul, { id: entry.id, scope });
    model.remember();
    entry.scope = scope;
  },
  forget(soul, model, _pick, entry) {
    if (!entry) return;
    forget(soul, { ids: [entry.id] });
    if (entry.status === 'active') model.remember();
    entry.status = 'deleted';
  },
  restore(soul, model, _pick, entry) {
    if (!entry) return;
    restore(soul, { id: entry.id });
    if (model.holder(entry.content, entry.scope)) return;
    model.remember();
    entry.status = 'active';
  },
  undo(soul, model) {
    const before = model.past.pop();
    if (!before) return;
    undo(soul);
    model.entries = model.entries.map((now) => before.find(({ id }) => id === now.id) ?? { ...now, status: 'deleted' });
  },
  purge(soul, model, pick, entry) {
    if (!entry || pick % 3 > 0) return;
    purge(soul, { id: entry.id });
    model.entries = model.entries.filter((other) => other !== entry);
    model.past = [];
  },
  checkpoint: (soul) => soul.rest(),
  reopen: (soul) => soul.close(),
};

describe('two sessions on one store', () => {
  it('agree with a plain model through random operations, reopenings and checkpoints', async () => {
    const name = fc.constantFrom('observe', 'observe', 'undo', ...Object.keys(OPERATIONS));
    const steps = fc.array(fc.tuple(name, fc.nat(1), fc.nat(999)), { minLength: 30, maxLength: 60 });
    const byId = (entries: Entry[]) =>
      Object.fromEntries(entries.map((e) => [e.id, [e.content, e.scope, e.status, e.seenCount, e.importance]]));

    const property = fc.asyncProperty(steps, async (list) => {
      const box = new Sandbox();
      try {
        const souls = [await box.open(), await box.open()];
        const model = new Model();
        for (const [operation, who, pick] of list) {
          OPERATIONS[operation](souls[who], model, pick, model.entries[pick % model.entries.length]);
          const seen = listMemories(souls[pick % 2], { all: true });
          assert.deepEqual([seen.length, byId(seen)], [model.entries.length, byId(model.entries)], operation);
        }
        assert.deepEqual(byId(listMemories(await box.open(), { all: true })), byId(model.entries));
      } finally {
        box.remove();
      }
    });
    await fc.assert(property, { seed: 20, numRuns: 25, endOnFailure: true });
  });
});
