import type { CommandSpec } from '../command';
import { styled } from '../output';
import { counted, oneLine, retirementLines } from '../show';

export const documents: CommandSpec = {
  name: 'documents',
  group: 'Find',
  summary: 'List the retained and imported documents',
  options: [{ flags: '--delete <id>', help: 'delete one, and retire the facts that only it supported' }],
  async run({ soul, options, out }) {
    const { deleteDocument, listDocuments } = await import('../../app/capture/documents');
    if (options.delete !== undefined) {
      const deletion = await deleteDocument(soul, { id: options.delete });
      return out.result(deletion, () => [`Deleted ${oneLine(deletion.documentId, 300)}`, ...retirementLines(deletion)]);
    }
    const all = listDocuments(soul);
    if (all.length === 0) out.note('No documents yet. "soul retain" and "soul import" make them.');
    out.result(all, () =>
      all.map(({ id, kind, topic, facts, parts, updatedAt }) => [
        oneLine(id, 300),
        styled(
          'dim',
          `  ${topic ? `${topic}, ` : ''}${counted(facts, 'fact')}, ${counted(parts, 'part')}, ${kind} ${updatedAt}`,
        ),
      ]),
    );
  },
};
