import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { LIMITS, parseInput, text } from '../../core/inputs';
import { documentSummaries, passagesOf, type DocumentSummary } from '../../store/tables/documents';
import { getRow } from '../../store/tables/rows';
import type { LongWork } from '../background/long-work';
import { runSteps } from '../background/short-writes';
import { newChangeId, type Recorder } from '../history/recorder';
import type { Soul } from '../session';
import { dropPassages, dropsOf, retirementOf, type Retirement } from './retire';

export type { DocumentSummary };

export interface DocumentDeletion extends Retirement {
  documentId: string;
  changeId: string;
}

// An id that was derived from a session's name, or from a path, can be longer than one that a caller may choose.
const deleteInput = z.object({ id: text(LIMITS.query) });

export function listDocuments(soul: Soul): DocumentSummary[] {
  return soul.read(soul.scopes[0], documentSummaries);
}

/** Deletes a document, and retires the facts that only it supported. */
export async function deleteDocument(soul: Soul, input: unknown, work: LongWork = {}): Promise<DocumentDeletion> {
  const { id } = parseInput(deleteInput, input);
  const [scope] = soul.scopes;
  const passages = soul.read(scope, (db) => getRow(db, 'documents', [id]) && passagesOf(db, id));
  if (!passages) throw new SoulError('not-found', `No document has the id ${id}.`);
  // The document goes last, with what was added to it meanwhile, so that a deletion that was cut short can be repeated.
  const remove = (recorder: Recorder): Retirement[] => {
    recorder.remove('documents', [id]);
    return [dropPassages(recorder, passagesOf(recorder.db, id))];
  };
  const steps = [...dropsOf(passages), remove].map((run) => ({ scope, run }));
  const draft = { kind: 'deleted', id: newChangeId(), reason: `document ${id}` } as const;
  const { outcomes } = await runSteps(soul, steps, draft, work);
  return { documentId: id, ...retirementOf(outcomes), changeId: draft.id };
}
