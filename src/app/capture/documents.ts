import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { LIMITS, parseInput, text } from '../../core/inputs';
import { documentSummaries, passagesOf, type DocumentSummary } from '../../store/tables/documents';
import { getRow } from '../../store/tables/rows';
import { change } from '../history/recorder';
import type { Soul } from '../session';
import { dropPassages, type Retirement } from './retire';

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
export function deleteDocument(soul: Soul, input: unknown): DocumentDeletion {
  const { id } = parseInput(deleteInput, input);
  return change(soul, soul.scopes[0], { kind: 'deleted', reason: `document ${id}` }, (recorder) => {
    if (!getRow(recorder.db, 'documents', [id])) throw new SoulError('not-found', `No document has the id ${id}.`);
    recorder.remove('documents', [id]);
    return { documentId: id, ...dropPassages(recorder, passagesOf(recorder.db, id)), changeId: recorder.id };
  });
}
