import { followedFolder, FollowedIndex } from '../../store/followed/followed-index';
import { isFollowing } from '../../store/followed/stored';
import type { Project } from '../../store/projects/projects';
import { memoryRow } from '../../store/tables/memories';
import { Soul } from '../session';
import { compareRules } from './compare-rules';
import { compareStored } from './compare-stored';
import type { Followed } from './notes';
import { readChangedFiles, type News } from './read-files';

/** One request looks many times. Where a look is slow, as in a huge tree, it holds for this many times as long. */
const SLOW_LOOK_MS = 2;
const HOLDS_FOR = 10;
const LONGEST_HOLD_MS = 300;
/** A process that keeps writing saves what it has compared only this often. */
const SAVE_MS = 5000;

interface Open {
  key: string;
  followed: Followed;
  freshUntil: number;
  savedAt: number;
}

const sessions = new WeakMap<Soul, Open>();

/** The rules of this working tree as its files now are. Null unless the project is followed. */
export function followedOf(soul: Soul): Followed | null {
  const project = soul.project();
  if (!project?.id || !soul.read('project', isFollowing)) return null;
  const key = `${project.id} ${project.root}`;
  let open = sessions.get(soul);
  if (open?.key !== key) {
    const followed: Followed = new FollowedIndex(
      soul.format,
      followedFolder(soul.places.home, project.id),
      project.root,
    );
    sessions.set(soul, (open = { key, followed, freshUntil: 0, savedAt: -Infinity }));
  }

  const { followed } = open;
  const started = performance.now();
  try {
    const news = followed.db.transaction(() => {
      const read = started < open.freshUntil ? null : readFiles(followed, project);
      if (started >= open.freshUntil) open.freshUntil = holdUntil(started);
      soul.read('project', (db) => compareStored(followed, db, project.root, read));
      return read;
    });
    if (!followed.isSaved && (news || started - open.savedAt > SAVE_MS)) {
      followed.save();
      open.savedAt = started;
    }
    return followed;
  } catch (error) {
    // Its notes may now be ahead of its rows.
    sessions.delete(soul);
    throw error;
  }
}

/** For a caller that has just changed a file, or heard that one has changed. */
export function lookAgain(soul: Soul): void {
  const open = sessions.get(soul);
  if (open) open.freshUntil = 0;
}

/** The same for a project that is not followed, read afresh and kept nowhere. */
export function unfollowedRules(soul: Soul, project: Pick<Project, 'root' | 'name'>): Followed {
  const followed: Followed = new FollowedIndex(soul.format, null, project.root);
  followed.db.transaction(() => readFiles(followed, project));
  return followed;
}

function readFiles(followed: Followed, { root, name }: Pick<Project, 'root' | 'name'>): News | null {
  const news = readChangedFiles(followed, root, name);
  if (news)
    compareRules(followed, [...news.added, ...news.uncovered.flatMap((id) => memoryRow(followed.db, id) ?? [])]);
  return news;
}

function holdUntil(started: number): number {
  const now = performance.now();
  return now - started < SLOW_LOOK_MS ? 0 : now + Math.min(HOLDS_FOR * (now - started), LONGEST_HOLD_MS);
}
