import { locate } from '../../core/anchors/locate';
import { sourceOf, type Source } from '../../core/anchors/source';
import type { Anchor, StoredAnchor } from '../../core/memory';
import { tryProjectFile } from '../../repository/project-files';
import { renameFinder } from './renames';

/**
 * Works out where anchors are now. A locator reads each file once, so make one for each request.
 * `unsaved` gives the text of a file that is open in the editor, by its path in the project.
 */
export function anchorLocator(
  root: string | null,
  unsaved: (path: string) => string | undefined = () => undefined,
): (anchor: StoredAnchor) => Anchor {
  if (root === null) return stale;

  const sources = new Map<string, Source | null>();
  const read = (path: string): Source | null => {
    if (!sources.has(path)) {
      const text = unsaved(path) ?? tryProjectFile(root, path);
      sources.set(path, text === null ? null : sourceOf(text));
    }
    return sources.get(path) ?? null;
  };
  const findRenamed = renameFinder(root, read);

  const inFile = (anchor: StoredAnchor, path: string): Anchor => {
    const source = read(path);
    const lines = source && locate(anchor, source);
    return lines ? { path, ...lines, state: 'fresh' } : stale({ ...anchor, path });
  };

  return (anchor) => {
    if (read(anchor.path) || !anchor.clues) return inFile(anchor, anchor.path);
    const [match, rival] = findRenamed(anchor.path, anchor.clues)
      .map((path) => inFile(anchor, path))
      .filter(({ state }) => state === 'fresh');
    return match && !rival ? match : stale(anchor);
  };
}

function stale({ path, startLine, endLine }: StoredAnchor): Anchor {
  return { path, startLine, endLine, state: 'stale' };
}
