import { digestOf } from '../../core/capture/digest';
import { DEFAULT_DOMAIN, type Scope } from '../../core/memory';
import type { FileFact } from '../../formats/reading';
import { passagesOf, passagesWithDigests } from '../../store/tables/documents';
import { memoryRow } from '../../store/tables/memories';
import { getRow } from '../../store/tables/rows';
import type { Recorder } from '../history/recorder';
import { pacer, type LongWork } from '../background/long-work';
import type { Soul } from '../session';
import { asTaken, partsOf, passagesByLines } from './earlier-rows';
import type { Outcome } from './outcome';
import { addFact, statementOf, type PlacedFact } from './passages';
import type { SourceFile } from './sources';
import type { Step } from '../background/short-writes';

interface Target {
  scope: Scope;
  domain?: string;
}

/**
 * The steps that bring in a file whose rows have no ids. Each row is remembered by its digest, with the memory that
 * it became, so it is reconciled once and never again, whatever becomes of that memory.
 */
export async function factSteps(
  soul: Soul,
  rows: FileFact[],
  source: SourceFile,
  { scope, domain: chosen }: Target,
  { signal }: LongWork,
): Promise<Step<Outcome>[]> {
  const { documentId: document } = source;
  // Each domain that a file was imported into is a part of its document. With none named, the last one is meant.
  const part = chosen ?? soul.read(scope, (db) => getRow(db, 'documents', [document]))?.domain ?? DEFAULT_DOMAIN;

  const pause = pacer({ signal });
  const siblings = new Set<string>();
  const placed = (row: FileFact): PlacedFact => {
    const domain = chosen ?? row.domain ?? part;
    const digest = digestOf(row.type, domain, row.identity ?? row.content);
    return { ...row, domain, source, siblings, key: { document, part, digest, position: 0 } };
  };
  const items = rows.flatMap(partsOf).map((row) => placed(row).key.digest);
  const held = new Set(soul.read(scope, (db) => passagesWithDigests(db, items)).map(({ digest }) => digest));
  const isHeld = (row: FileFact): boolean => held.has(placed(row).key.digest);

  const facts: PlacedFact[] = [];
  for (const row of rows) {
    await pause(0, 0);
    facts.push(...asTaken(row, isHeld).map(placed));
  }

  const digests = new Set(facts.map(({ key }) => key.digest));
  const { unmatched, known } = soul.read(scope, (db) => ({
    unmatched: passagesOf(db, document, part)
      .filter(({ digest }) => source.text && !digests.has(digest))
      .map((passage) => ({ passage, memory: memoryRow(db, passage.memory ?? '') })),
    known: passagesWithDigests(db, [...digests]),
  }));
  // A row that came in with another file, such as a copy or a later export, keeps the memory that it got then.
  const elsewhere = new Map(known.filter((each) => each.document !== document).map((each) => [each.digest, each]));
  const seen = new Set(known.map(({ digest }) => digest));

  const passagesOn = passagesByLines(unmatched, source);
  for (const fact of facts) {
    const earlier = seen.has(fact.key.digest) ? [] : passagesOn(fact);
    if (earlier[0]) seen.add((fact.key.digest = earlier[0].digest));
    for (const { digest } of [fact.key, ...earlier]) siblings.add(digest);
  }

  const steps = facts.map((fact): Step<Outcome> => {
    const statement = statementOf(fact);
    return {
      scope,
      facts: seen.has(fact.key.digest) ? [] : [statement],
      run: (recorder) => [addFact(recorder, fact, statement, elsewhere.get(fact.key.digest))],
    };
  });
  return steps.length > 0 ? [{ scope, run: (recorder) => noteDocument(recorder, document, part) }, ...steps] : [];
}

function noteDocument(recorder: Recorder, id: string, domain: string): [] {
  const { now } = recorder;
  const old = getRow(recorder.db, 'documents', [id]);
  if (old?.domain === domain) return [];
  const createdAt = old?.createdAt ?? now;
  recorder.put('documents', { id, kind: 'imported', domain, digest: null, createdAt, updatedAt: now });
  return [];
}
