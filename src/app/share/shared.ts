import { join } from 'node:path';
import { hasSharedFolder, SHARED_FOLDER } from '../../repository/shared-files';
import { stampOf } from '../../repository/stamps';
import { followedFolder, FollowedIndex, NO_STORE } from '../../store/followed/followed-index';
import { compareStored } from '../follow/compare-stored';
import { indexKeeper } from '../follow/index-keeper';
import type { Soul } from '../session';
import { compareShared } from './compare-shared';
import type { Shared } from './notes';
import { readChangedFiles } from './read-files';

const upToDate = indexKeeper<Shared>();

/** The shared memories of this working tree as its files now are. Null where there is no such folder. */
export function sharedOf(soul: Soul): Shared | null {
  const project = soul.project();
  if (!project || !hasSharedFolder(project.root)) return null;
  const { id, root, name } = project;
  return upToDate(soul, {
    key: `${id} ${root}`,
    open: () =>
      new FollowedIndex(soul.format, followedFolder(soul.places.home, id ?? NO_STORE), join(root, SHARED_FOLDER)),
    read(shared) {
      const news = readChangedFiles(shared, root, name);
      if (news) compareShared(shared, news.added);
      return news;
    },
    compare: (shared, news) => soul.read('project', (db) => compareStored(shared, [db], news, { isShared: true })),
  });
}

/** Changes when a file of the folder comes, goes or is replaced. It is cheap enough to poll. */
export function sharedFolderStamp(soul: Soul): string {
  const root = soul.project()?.root;
  return root === undefined ? '' : stampOf(root, SHARED_FOLDER, Infinity);
}
