import { resolveAll, standsFor } from '../../core/check/names';
import type { Git } from '../../repository/git';
import { commitOf, commitsTouching, filesChangedIn } from '../../repository/git-history';
import type { PastTrees } from '../../repository/snapshots';
import type { Claim } from './claims';
import type { Proof } from './proofs';

const MAX_HOPS = 10;

/** The commit that took a script, a symbol or a version out of the files that held it. Null if none on this branch did. */
export function removalOf(git: Git, past: PastTrees, claim: Claim, proof: Proof): string | null {
  const placeIn = (commit: string, files: string[]): string | undefined => {
    const place = resolveAll([claim], past.snapshot(commit, files)).get(claim);
    return standsFor(place, proof) ? place?.where : undefined;
  };
  let since = proof.commit ? commitOf(git, proof.commit) : null;
  let where: string | undefined = proof.where;
  for (let hops = 0; where !== undefined && hops < MAX_HOPS; hops++) {
    const files: string[] = [where];
    const commits = commitsTouching(git, since, where);
    // The first of them in which it is missing.
    let [low, high] = [0, commits.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (placeIn(commits[middle]!, files)) low = middle + 1;
      else high = middle;
    }
    const commit = commits[low];
    // On a branch that never had it, no commit is to blame.
    if (commit === undefined || !commitOf(git, `${commit}^`) || !placeIn(`${commit}^`, files)) return null;
    since = commit;
    where = placeIn(commit, filesChangedIn(git, commit));
  }
  return since;
}
