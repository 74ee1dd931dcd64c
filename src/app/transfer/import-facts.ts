import { digestOf } from '../../core/capture/digest';
import { DEFAULT_DOMAIN, type Scope } from '../../core/memory';
import { pairRewordings } from '../../core/rewordings';
import type { FileFact } from '../../formats/reading';
import type { Database } from '../../store/database';
import { passagesOf, passagesWithDigests } from '../../store/tables/documents';
import { memoryRow } from '../../store/tables/memories';
import { getRow, type MemoryRow, type PassageRow } from '../../store/tables/rows';
import type { Recorder } from '../history/recorder';
import { pacer, type LongWork } from '../background/long-work';
import type { Soul } from '../session';
import { asTaken, partsOf, passagesByLines } from './earlier-rows';
import { addFact, dropFact, rewordFact, type PlacedFact } from './passages';
import type { SourceFile } from './sources';
import type { Step } from '../background/short-writes';

interface Target {
  scope: Scope;
  domain?: string;
}

interface Held {
  passage: PassageRow;
  memory?: MemoryRow;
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
): Promise<Step[]> {
  const { documentId: document } = source;
  // Each domain that a file was imported into is a part of its document. With none named, the last one is meant.
  const part = chosen ?? soul.read(scope, (db) => getRow(db, 'documents', [document]))?.domain ?? DEFAULT_DOMAIN;

  const pause = pacer({ signal });
  const placed = (row: FileFact): PlacedFact => {
    const domain = chosen ?? row.domain ?? part;
    const digest = digestFor({ type: row.type, domain, content: row.identity ?? row.content });
    return { ...row, domain, source, key: { document, part, digest, position: 0 } };
  };
  const items = rows.flatMap(partsOf).map((row) => placed(row).key.digest);
  const held = new Set(soul.read(scope, (db) => passagesWithDigests(db, items)).map(({ digest }) => digest));
  const isHeld = (row: FileFact): boolean => held.has(placed(row).key.digest);

  const facts: PlacedFact[] = [];
  for (const row of rows) {
    await pause(0, 0);
    facts.push(...asTaken(row, isHeld).map(placed));
  }

  const digests = facts.map(({ key }) => key.digest);
  const { unmatched, known } = soul.read(scope, (db) => ({
    unmatched: source.text ? gonePassages(db, passagesOf(db, document, part), new Set(digests)) : [],
    known: passagesWithDigests(db, digests),
  }));
  // A row that came in with another file, such as a copy or a later export, keeps the memory that it got then.
  const elsewhere = new Map(known.filter((each) => each.document !== document).map((each) => [each.digest, each]));
  const seen = new Set(known.map(({ digest }) => digest));

  const passagesOn = passagesByLines(unmatched, source);
  const standing = new Set<PassageRow>();
  for (const fact of facts.filter(({ key }) => !seen.has(key.digest))) {
    const passages = passagesOn(fact);
    for (const passage of passages) standing.add(passage);
    if (passages[0]) seen.add((fact.key.digest = passages[0].digest));
  }
  const gone = unmatched.filter(({ passage }) => !standing.has(passage));

  const added = facts.filter(({ key }) => !seen.has(key.digest));
  const pairs = pairRewordings(
    gone.map(({ memory }) => memory?.content ?? ''),
    added.map(({ content }) => content),
  );
  const reworded = new Map([...pairs].map(([to, from]) => [added[to]!, gone[from]!.passage]));
  const paired = new Set(reworded.values());

  const step = (run: Step['run']): Step => ({ scope, run });
  const dropped = gone.map(({ passage }) => passage).filter((passage) => !paired.has(passage));
  const others = facts.filter((fact) => !reworded.has(fact));
  // What has gone leaves first, or a new row could be skipped in favour of a text that is about to be retired.
  return [
    step((recorder) => noteDocument(recorder, source, part, false)),
    ...dropped.map((passage) => step((recorder) => dropFact(recorder, passage, source))),
    ...[...reworded].map(([fact, passage]) => step((recorder) => rewordFact(recorder, fact, passage))),
    ...others.map((fact) => step((recorder) => addFact(recorder, fact, elsewhere.get(fact.key.digest)))),
    step((recorder) => noteDocument(recorder, source, part, true)),
  ];
}

function digestFor({ type, domain, content }: Pick<MemoryRow, 'type' | 'domain' | 'content'>): string {
  return digestOf(type, domain, content);
}

/** The passages that the file no longer holds, in their old order, and those that must be read anew without them. */
function gonePassages(db: Database, held: PassageRow[], present: Set<string>): Held[] {
  const withMemory = (passage: PassageRow): Held => ({
    passage,
    memory: memoryRow(db, passage.memory ?? ''),
  });
  const gone = held.filter(({ digest }) => !present.has(digest)).map(withMemory);
  // A row that was skipped as the poorer of two cannot keep the richer one's words alive.
  const unsaid = new Set(
    gone.flatMap(({ passage, memory }) =>
      memory?.status === 'active' && (memory.heading !== null || digestFor(memory) === passage.digest) ? memory.id : [],
    ),
  );
  const leaning = held.filter(({ digest, memory }) => present.has(digest) && unsaid.has(memory ?? ''));
  const lineOf = ({ memory }: Held): number => memory?.anchor?.startLine ?? 0;
  return [...gone.sort((one, other) => lineOf(one) - lineOf(other)), ...leaning.map((passage) => ({ passage }))];
}

/** The digest is written last, so that a file whose import was cut short still shows as changed. */
function noteDocument(recorder: Recorder, source: SourceFile, domain: string, isDone: boolean): [] {
  const { documentId: id } = source;
  const { now } = recorder;
  const old = getRow(recorder.db, 'documents', [id]);
  const digest = isDone ? source.digest : (old?.digest ?? (source.digest && ''));
  if (old?.digest !== digest || old.domain !== domain) {
    recorder.put('documents', {
      id,
      kind: 'imported',
      domain,
      digest,
      createdAt: old?.createdAt ?? now,
      updatedAt: now,
    });
  }
  return [];
}
