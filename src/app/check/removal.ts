import type { Snapshot } from '../../core/check/name';
import { resolveAll, standsFor } from '../../core/check/names';
import type { Git } from '../../repository/git';
import { commitOf, commitsTouching, filesChangedIn } from '../../repository/git-history';
import type { PastTrees } from '../../repository/snapshots';
import type { Claim } from './claims';
import type { Proof } from './proofs';

const MAX_HOPS = 10;

/** The commit that took a script, a symbol or a version out of the files that held it. Null if none on this branch did. */
export function removalOf(git: Git, past: PastTrees, claim: Claim, proof: Proof): string | null {
  const placeIn = (snapshot: Snapshot): string | undefined => {
    const place = resolveAll([claim], snapshot).get(claim);
    return standsFor(place, proof) ? place?.where : undefined;
  };
  let since = proof.commit ? commitOf(git, proof.commit) : null;
  let where: string | undefined = proof.where;
  for (let hops = 0; where !== undefined && hops < MAX_HOPS; hops++) {
    const commits = commitsTouching(git, since, where);
    const version = past.versionsOf(where, [...commits, ...commits.map((commit) => `${commit}^`)]);
    // The first of them in which it is missing.
    let [low, high] = [0, commits.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (placeIn(version(middle))) low = middle + 1;
      else high = middle;
    }
    const commit = commits[low];
    // On a branch that never had it, no commit is to blame.
    if (commit === undefined || !placeIn(version(commits.length + low))) return null;
    since = commit;
    where = placeIn(past.snapshot(commit, filesChangedIn(git, commit)));
  }
  return since;
}
