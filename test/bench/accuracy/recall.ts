import { connect } from '../../support/mcp';
import { observeAll, type Suite } from './suite';

/** A note to store, or a question to ask. `evidence` names the sources that a note rests on, or an answer needs. */
interface Row {
  group: string;
  text?: string;
  question?: string;
  evidence: string[];
}

/** Each group is a project. A question scores the share of its evidence that the first 5, or 10, memories cover. */
export const recall: Suite<Row> = async (rows, box) => {
  const asked: { question: string; at5: number; at10: number }[] = [];
  for (const [i, group] of [...new Set(rows.map((row) => row.group))].entries()) {
    const cwd = box.mkdir(`group-${i}`);
    const notes = rows.filter((row) => row.group === group && row.text);
    const stored = observeAll(
      box,
      notes.map(({ text }) => ({ content: text, dedup: false })),
      cwd,
    );
    const evidenceOf = new Map(stored.map(({ id }, n) => [id, notes[n].evidence]));

    if (box.env.SOUL_MEANING !== 'off') box.json(['index'], { cwd });
    const { call, client } = await connect(box, { cwd });
    try {
      for (const { question, evidence } of rows.filter((row) => row.group === group && row.question)) {
        const { memories } = await call('soul_recall', { query: question, limit: 10 });
        const covered = (count: number) => {
          const found = new Set(memories.slice(0, count).flatMap(({ id }) => evidenceOf.get(id)));
          return evidence.filter((source) => found.has(source)).length / evidence.length;
        };
        asked.push({ question, at5: covered(5), at10: covered(10) });
      }
    } finally {
      await client.close();
    }
  }
  const share = (measure: 'at5' | 'at10'): [number, number] => [
    asked.reduce((sum, each) => sum + each[measure], 0),
    asked.length,
  ];
  return { shares: { at5: share('at5'), at10: share('at10') }, misses: asked.filter(({ at10 }) => at10 === 0) };
};
