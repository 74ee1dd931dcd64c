import * as vscode from 'vscode';
import { isFixable, namesLostBy } from '../../app/check/fix';
import { staleMemories } from '../../app/check/stale-list';
import type { Soul } from '../../app/session';
import type { Memory } from '../../core/memory';
import type { FileChecked } from '../anchors/marks';
import { pathOf } from '../anchors/place';
import { oneLine } from '../escape';
import type { Extension } from '../extension';
import { onFilesChanged } from '../file-events';
import { tooltip } from '../memory/appearance';
import { refTo } from '../memory/ref';
import type { Row } from '../views/row';

/** Adds stale memories to Review. Gives what to call when an open file has been checked, saved or not. */
export function registerStaleRows({ own, review }: Extension): FileChecked {
  let shown: { soul: Soul; stale: Memory[]; paths: Set<string> } | undefined;

  review.add(async (soul) => {
    const { stale, paths } = await staleMemories(soul);
    shown = { soul, stale, paths };
    return stale.map((memory) => rowOf(soul, memory));
  });

  own(
    onFilesChanged(({ changed, created, deleted }) => {
      if (!shown) return;
      const { soul, stale, paths } = shown;
      // Any change may bring back what a stale memory names. A deleted folder is reported without its files.
      const holdsAnchor = (path: string): boolean => [...paths].some((each) => `${each}/`.startsWith(`${path}/`));
      const inProject = (uris: vscode.Uri[]): string[] => uris.flatMap((uri) => pathOf(soul, uri) ?? []);
      const matters =
        stale.length > 0 ||
        inProject([...changed, ...created]).some((path) => paths.has(path)) ||
        inProject(deleted).some(holdsAnchor);
      if (matters) review.refresh();
    }),
    // Closing a file without saving it takes its edits back.
    vscode.window.tabGroups.onDidChangeTabs(
      ({ closed }) => closed.length > 0 && shown?.stale.length && review.refresh(),
    ),
  );

  const staleIds = (memories: Pick<Memory, 'id' | 'anchor'>[], path: string): string =>
    memories
      .flatMap(({ id, anchor }) => (anchor?.path === path && anchor.state === 'stale' ? id : []))
      .sort()
      .join();
  return (soul, path, marks) => {
    // A memory that was imported from a rule file has no mark.
    const listed =
      shown?.soul === soul
        ? shown.stale.filter(({ id, origin }) => origin !== 'import' || marks.some((mark) => mark.id === id))
        : undefined;
    if (listed && staleIds(listed, path) !== staleIds(marks, path)) review.refresh();
  };
}

function rowOf(soul: Soul, { id, content, anchor, source, stale }: Memory): Row {
  const ref = refTo(soul, id);
  const reason = stale?.reason ?? '';
  const hasDiff = anchor?.state === 'stale';
  const hasMoved = !hasDiff && namesLostBy(soul, id).some(isFixable);
  const [title, command] = hasDiff
    ? ['Compare Then and Now', 'soul.compareAnchor']
    : source
      ? ['Go to Source', 'soul.goToSource']
      : ['Show in Soul', 'soul.show'];
  return {
    ...ref,
    id: `stale/${id}`,
    label: oneLine(content),
    description: oneLine(hasDiff ? anchor.path : reason),
    iconPath: new vscode.ThemeIcon(
      hasDiff ? 'code' : 'references',
      new vscode.ThemeColor('notificationsInfoIcon.foreground'),
    ),
    contextValue: hasDiff ? 'stale' : hasMoved ? 'staleMoved' : 'staleName',
    command: { title, command, arguments: [ref] },
    accessibilityInformation: { label: `${oneLine(content)}: ${oneLine(reason, 300)}` },
    details: () => tooltip(content, `It may no longer be true: ${reason}.`),
  };
}
