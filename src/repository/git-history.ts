import type { Edit } from '../core/check/lineage';
import type { Git } from './git';
import { COMMIT_ID } from './git-head';

/** Null for one that this clone does not have. `revision` may come from an imported file. */
export function commitOf(git: Git, revision: string): string | null {
  if (revision !== 'HEAD' && !COMMIT_ID.test(revision)) return null;
  return git.text('rev-parse', '--quiet', '--verify', `${revision}^{commit}`).trim() || null;
}

/** Where this branch stood at a time. Null if its history starts later. */
export function commitAt(git: Git, time: number): string | null {
  const commits = git.text('rev-list', '--first-parent', '--timestamp', 'HEAD', '--').split('\n');
  return commits.find((row) => parseInt(row) * 1000 <= time)?.split(' ')[1] ?? null;
}

/** The commits after `since` that touched a path, oldest first. */
export function commitsTouching(git: Git, since: string | null, path: string): string[] {
  return git
    .text('rev-list', '--reverse', since ? `${since}..HEAD` : 'HEAD', '--', path)
    .split('\n')
    .filter(Boolean);
}

export function filesChangedIn(git: Git, commit: string): string[] {
  return git.fields('diff-tree', '-r', '-z', '--name-only', `${commit}^`, commit, '--');
}

/** Every line that was ever added to these files or taken from them, newest first. One walk serves them all. */
export function editsOf(git: Git, paths: string[]): Edit[] {
  const format = ['--format=%x00%H', '--patch', '--root', '--unified=0', '--no-prefix', '--no-renames', '--topo-order'];
  const log = git.text('log', ...format, '--no-color', '--no-ext-diff', '--no-textconv', 'HEAD', '--', ...paths);
  return log
    .split('\0')
    .slice(1)
    .map((entry) => {
      const edit: Edit = { commit: entry.slice(0, entry.indexOf('\n')), created: [], added: [], removed: [] };
      for (const patch of entry.split('\ndiff --git ').slice(1)) {
        const body = patch.indexOf('\n@@');
        const path = /^(?:---|\+\+\+) (?!\/dev\/null)([^\t\n]+)/m.exec(patch.slice(0, body))?.[1];
        if (body === -1 || path === undefined) continue;
        if (patch.slice(0, body).includes('\n--- /dev/null')) edit.created.push(path);
        for (const row of patch.slice(body).split('\n')) {
          if (/^[+-]/.test(row)) edit[row[0] === '+' ? 'added' : 'removed'].push({ path, line: row.slice(1).trim() });
        }
      }
      return edit;
    });
}
