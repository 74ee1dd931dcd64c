import { digestOf } from '../../core/capture/digest';
import { retainInput, type UpdateMode } from '../../core/capture/inputs';
import { SoulError } from '../../core/errors';
import { parseForStorage, parseInput } from '../../core/inputs';
import { DEFAULT_DOMAIN } from '../../core/memory';
import { redact } from '../../core/secrets';
import { getRow } from '../../store/tables/rows';
import { change, type Recorder } from '../history/recorder';
import { readConfig } from '../upkeep/config';
import { updatePart, type PartUpdate, type Passage } from './document-part';
import type { OnProgress } from '../background/long-work';
import type { Soul } from '../session';
import { namingFor, partFor, type Naming } from './document-id';
import { askerFor, type ModelOptions } from './model';
import { passagesIn } from './passages';

export interface RetainResult extends PartUpdate {
  documentId: string;
  /** The one really used: `date` after a fall-back, `explicit` when the caller gave the id. */
  strategy: Naming['strategy'];
  updateMode: UpdateMode;
  redacted: number;
  /** Null when no memory or passage changed. */
  changeId: string | null;
  warnings: string[];
}

/** A text whose facts have been found, and that needs no more of any model. */
export interface RetainPlan extends Pick<RetainResult, 'updateMode' | 'redacted' | 'warnings'> {
  text: { content: string; domain: string; session?: string };
  naming: Naming;
  passages: Passage[];
}

/** Finds the facts in a text and files it under a document, as one change. */
export async function retain(soul: Soul, input: unknown, options: ModelOptions = {}): Promise<RetainResult> {
  return applyRetain(soul, await planRetain(soul, input, options));
}

export async function planRetain(soul: Soul, input: unknown, options: ModelOptions = {}): Promise<RetainPlan> {
  const given = { ...parseForStorage(retainInput, input), ...namesIn(input) };
  const text = { ...given, domain: given.domain ?? DEFAULT_DOMAIN };
  const config = readConfig(soul);
  const updateMode = given.update_mode ?? config.retain.updateMode;
  const ask = askerFor(soul, config, options);
  const warnings: string[] = [];

  const naming: Naming = given.document_id
    ? { strategy: 'explicit', id: given.document_id }
    : await namingFor(soul, given.document_id_strategy ?? config.retain.documentIdStrategy, text, ask, warnings);
  const passages = await passagesIn(soul, text, ask, warnings);
  options.signal?.throwIfAborted();
  return { text, naming, passages, updateMode, redacted: given.redacted, warnings };
}

/** One transaction. `onProgress` starts again if it loses a race, and may throw to take it back. */
export function applyRetain(soul: Soul, plan: RetainPlan, onProgress?: OnProgress): RetainResult {
  const { text, naming, passages, updateMode, redacted, warnings } = plan;
  return change(soul, soul.scopes[0], { kind: 'retained' }, (recorder) => {
    const part = partFor(recorder, naming, text);
    const update = updatePart(recorder, part, passages, updateMode, onProgress);
    touchDocument(recorder, part.document, text.domain);
    recorder.draft.reason = naming.strategy === 'explicit' ? naming.id : 'a conversation';
    const { changeId } = recorder;
    return {
      documentId: part.document,
      strategy: naming.strategy,
      updateMode,
      ...update,
      redacted,
      changeId,
      warnings,
    };
  });
}

/** Two names that differ only in a secret must stay two, or one's replace would retire the other's facts. */
function namesIn(input: unknown): { session?: string; document_id?: string } {
  const names = parseInput(retainInput.pick({ session: true, document_id: true }), input);
  const distinct = (name: string): string => {
    const { text, count } = redact(name);
    return count > 0 ? `${text}-${digestOf(name)}` : name;
  };
  return Object.fromEntries(Object.entries(names).map(([field, name]) => [field, distinct(name)]));
}

/** Outside the history: sessions share this row, and one session's retain must not stop another's from being undone. */
function touchDocument({ db, tx, now, changeId }: Recorder, id: string, domain: string): void {
  const old = getRow(db, 'documents', [id]);
  if (old?.kind === 'imported') {
    throw new SoulError('refused', `${id} is an imported file. Import it again, or retain under another document id.`);
  }
  if (old && !changeId) return;
  tx.put('documents', { id, kind: 'retained', domain, digest: null, createdAt: old?.createdAt ?? now, updatedAt: now });
}
