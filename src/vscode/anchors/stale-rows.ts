import * as vscode from 'vscode';
import { projectMarks, type Mark } from '../../app/anchors/marks';
import type { Soul } from '../../app/session';
import { oneLine } from '../escape';
import type { Extension } from '../extension';
import { onFilesChanged } from '../file-events';
import { placeOf, tooltip } from '../memory/appearance';
import { refTo } from '../memory/ref';
import type { Row } from '../views/row';
import type { FileChecked } from './marks';
import { pathOf } from './place';

/** Adds stale memories to Review. Gives what to call when an open file has been checked, saved or not. */
export function registerStaleRows({ own, review }: Extension): FileChecked {
  let shown: { soul: Soul; stale: Mark[]; paths: Set<string> } | undefined;

  review.add(async (soul) => {
    const { marks, paths } = await projectMarks(soul);
    const stale = marks.filter(isStale);
    shown = { soul, stale, paths };
    return stale.map((mark) => rowOf(soul, mark));
  });

  own(
    onFilesChanged(({ changed, created, deleted }) => {
      if (!shown?.paths.size) return;
      const { soul, stale, paths } = shown;
      // A new file may be a missing one under another name. A deleted folder is reported without its files.
      const holdsAnchor = (path: string): boolean => [...paths].some((each) => `${each}/`.startsWith(`${path}/`));
      const inProject = (uris: vscode.Uri[]): string[] => uris.flatMap((uri) => pathOf(soul, uri) ?? []);
      const matters =
        (stale.length > 0 && created.length > 0) ||
        inProject([...changed, ...created]).some((path) => paths.has(path)) ||
        inProject(deleted).some(holdsAnchor);
      if (matters) review.refresh();
    }),
    // Closing a file without saving it takes its edits back.
    vscode.window.tabGroups.onDidChangeTabs(
      ({ closed }) => closed.length > 0 && shown?.stale.length && review.refresh(),
    ),
  );

  const idsOf = (marks: Mark[]): string => marks.map(({ id }) => id).join();
  return (soul, path, marks) => {
    const listed = shown?.soul === soul ? shown.stale.filter(({ anchor }) => anchor.path === path) : undefined;
    if (listed && idsOf(listed) !== idsOf(marks.filter(isStale))) review.refresh();
  };
}

function isStale({ anchor }: Mark): boolean {
  return anchor.state === 'stale';
}

function rowOf(soul: Soul, { id, content, anchor }: Mark): Row {
  return {
    ...refTo(soul, id),
    id: `stale/${id}`,
    label: oneLine(content),
    description: oneLine(anchor.path),
    iconPath: new vscode.ThemeIcon('code', new vscode.ThemeColor('notificationsInfoIcon.foreground')),
    contextValue: 'stale',
    command: { title: 'Compare Then and Now', command: 'soul.compareAnchor', arguments: [refTo(soul, id)] },
    accessibilityInformation: { label: `${oneLine(content)}: its lines in ${oneLine(anchor.path)} have changed` },
    details: () => tooltip(content, `Its lines have changed or gone. They were last seen at ${placeOf(anchor)}.`),
  };
}
