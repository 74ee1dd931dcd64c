import * as z from 'zod';
import type { Change } from '../../core/change';
import { SoulError } from '../../core/errors';
import { idPrefix, parseInput } from '../../core/inputs';
import type { Scope } from '../../core/memory';
import { Database } from '../../store/database';
import { changesToReview, contentAfter, effectsOf } from '../../store/tables/changes';
import { memoryRow } from '../../store/tables/memories';
import { getRow, type EffectRow } from '../../store/tables/rows';
import { presentChange } from '../history/history';
import { changesBy } from '../history/order';
import { change, newChangeId } from '../history/recorder';
import { Soul } from '../session';

const keepInput = z.object({ changes: z.array(idPrefix, { error: 'must be a list of ids' }) });

/** An agent's change that went through, and that a person should see. */
export interface AgentChange extends Change {
  scope: Scope;
  /** The text that a person had given, and that this change took away. */
  displaced: string | null;
}

/** What agents did to a person's memories, or wrote for every project, newest first. */
export function agentChanges(soul: Soul): AgentChange[] {
  return changesBy(soul, changesToReview).map((row) => {
    const scope = scopeHolding(soul, row.id);
    const [displaced = null] = soul.read(scope, (db) =>
      memoryEffects(db, row.id).flatMap(({ key, before }) => {
        if (typeof before?.content === 'string') return before.content;
        return (before?.status === 'active' && contentAfter(db, key, row.id)) || [];
      }),
    );
    return { ...presentChange(soul, row), scope, displaced };
  });
}

/** Says that these changes are right. What they wrote counts as the person's own from then on. */
export function keepAgentChanges(soul: Soul, input: unknown): { kept: Change[]; changeId: string | null } {
  const waiting = agentChanges(soul);
  const kept = parseInput(keepInput, input).changes.map((prefix) => {
    const [found, rival] = waiting.filter(({ id }) => id.startsWith(prefix));
    if (rival) throw new SoulError('invalid-input', `Several changes start with ${prefix}. Give more of the id.`);
    if (!found) throw new SoulError('not-found', `No change with the id ${prefix} awaits review.`);
    return found;
  });
  const about =
    kept.length === 1
      ? { memory: kept[0]!.memoryId, reason: "kept an agent's change" }
      : { reason: `kept ${kept.length} changes by agents` };
  const draft = { kind: 'resolved', id: newChangeId(), ...about } as const;
  for (const scope of soul.scopes) {
    change(soul, scope, draft, (recorder) => {
      for (const { id } of kept.filter((each) => getRow(recorder.db, 'changes', [each.id]))) {
        recorder.put('answers', { kind: 'change', key: id, at: recorder.now });
        for (const { key } of memoryEffects(recorder.db, id)) {
          const row = memoryRow(recorder.db, key);
          // A later text has not been seen, and waits by itself.
          const isAsKept = row?.status === 'active' && row.content === contentAfter(recorder.db, key, id);
          if (isAsKept) recorder.update(key, { confirmed: true });
        }
      }
    });
  }
  return { kept, changeId: kept.length > 0 ? draft.id : null };
}

function memoryEffects(db: Database, changeId: string): EffectRow[] {
  return effectsOf(db, changeId).filter(({ target }) => target === 'memories');
}

function scopeHolding(soul: Soul, changeId: string): Scope {
  return soul.scopes.findLast((scope) => soul.read(scope, (db) => getRow(db, 'changes', [changeId])))!;
}
