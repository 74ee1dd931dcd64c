import * as z from 'zod';
import { idPrefix, name, parseInput } from '../../core/inputs';
import type { Memory } from '../../core/memory';
import { memoryRow } from '../../store/tables/memories';
import { locate, tryLocate } from '../catalog/catalog';
import { present } from '../catalog/present';
import type { Soul } from '../session';
import { asOneChange } from './selection';

const forgetInput = z.object({ ids: z.array(idPrefix, { error: 'must be a list of ids' }) });
const anyIdInput = z.object({ id: name });

export interface ForgetResult {
  memories: Memory[];
  /** Null when they were all deleted already. */
  changeId: string | null;
}

/** Deletes memories as one change. They keep their text, so that they can be restored. */
export function forget(soul: Soul, input: unknown): ForgetResult {
  const { ids } = parseInput(forgetInput, input);
  const targets = ids.map((id) => locate(soul, id));
  const { changeId } = asOneChange(soul, 'deleted', targets, (recorder, id) => {
    if (memoryRow(recorder.db, id)) recorder.update(id, { status: 'deleted' });
    return [];
  });
  return {
    memories: present(
      soul,
      targets.map(({ row }) => locate(soul, row.id)),
    ),
    changeId,
  };
}

/** The same for one memory, where an id that names none, however short, is no error. */
export function forgetIfKnown(soul: Soul, input: unknown): void {
  const id = idPrefix.safeParse(parseInput(anyIdInput, input).id).data;
  if (id && tryLocate(soul, id)) forget(soul, { ids: [id] });
}
