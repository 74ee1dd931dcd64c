import { MAX_ANCHOR_CHARACTERS } from '../../core/anchors/anchor';
import { textAt } from '../../core/anchors/locate';
import { sourceOf, type Source } from '../../core/anchors/source';
import type { Scope, StoredAnchor } from '../../core/memory';
import type { FileFact } from '../../formats/reading';
import { MAX_SOURCE_BYTES } from '../../repository/project-files';
import { pathOfFile } from '../catalog/files';
import type { Soul } from '../session';

/** Starts the id of every imported document. */
const IMPORT_PREFIX = 'import:';

/** A file of facts, as the store knows it. */
export interface SourceFile {
  documentId: string;
  /** Its path in the project. Null for a file elsewhere. */
  path: string | null;
  /** Only for Markdown, whose memories are anchored to its lines. */
  text: Source | null;
}

export function sourceFile(soul: Soul, file: string, markdown: string | null, scope: Scope): SourceFile {
  const inProject = pathOfFile(soul, file);
  return {
    // Every project has an AGENTS.md, and they all share the general store.
    documentId: IMPORT_PREFIX + (scope === 'project' ? (inProject ?? file) : file),
    path: markdown !== null && markdown.length <= MAX_SOURCE_BYTES ? inProject : null,
    text: markdown === null ? null : sourceOf(markdown),
  };
}

export function anchorFor({ line, endLine = line }: FileFact, source: SourceFile): StoredAnchor | null {
  if (source.path === null || source.text === null) return null;
  const lines = { startLine: line, endLine };
  const text = textAt(source.text.redacted(), lines);
  return text.length > MAX_ANCHOR_CHARACTERS ? null : { path: source.path, ...lines, text, imported: true };
}
