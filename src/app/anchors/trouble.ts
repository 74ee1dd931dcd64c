import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { gapOf } from '../../core/anchors/setting';
import { sourceOf } from '../../core/anchors/source';
import { SoulError } from '../../core/errors';
import type { Staleness, StoredAnchor } from '../../core/memory';
import { readProjectFile } from '../../repository/project-files';
import type { Checkout } from '../check/checkout';
import type { Soul } from '../session';

/** Why an anchor is stale. `path` is what its file is called now. */
export function anchorTrouble(
  soul: Soul,
  checkout: Checkout,
  anchor: StoredAnchor,
  path: string,
): Staleness & { commit?: string | null } {
  if (!existsSync(join(checkout.root, path))) {
    const { commit } = checkout.fateOf(path, anchor.clues ?? {});
    return {
      reason: `its file ${path} ${commit ? `was removed in ${commit.slice(0, 7)}` : 'no longer exists'}`,
      isGone: true,
      commit,
    };
  }
  try {
    const gap =
      anchor.clues && gapOf(anchor, sourceOf(soul.options.unsaved?.(path) ?? readProjectFile(checkout.root, path)));
    const isGone = Boolean(gap && gap.startLine > gap.endLine);
    return { reason: `its lines in ${path} have ${isGone ? 'gone' : 'changed'}`, isGone };
  } catch (error) {
    if (!(error instanceof SoulError)) throw error;
    return { reason: `its file ${error.message.replace(/\.$/, '').replace(': ', ', so ')}`, isGone: false };
  }
}
