import * as fs from 'node:fs';
import { join } from 'node:path';
import { claimFile, namesIn, readText, replaceFile } from '../files';
import { originOf, repositoryAt, type Repository } from './git';
import { checkoutFile, checkoutsFolder, idIn, nameFile, readableRegistration } from './registry';

/** A clone, or a folder without git. Several may use one project. */
export interface Checkout {
  root: string;
  repository: Repository | null;
  origin: string | null;
}

/** The roots of the checkouts that are to become a project of their own, and of those that keep the present one. */
export interface Sides {
  leaving: string[];
  staying: string[];
}

export const idFile = ({ gitDir }: Repository): string => join(gitDir, 'soul-project');
/** The origin that a clone had when Soul last looked. It is in the git directory, so it follows a move or a copy. */
const originFile = ({ gitDir }: Repository): string => join(gitDir, 'soul-origin');

export function checkoutAt(root: string): Checkout {
  const repository = fs.existsSync(root) ? repositoryAt(root) : null;
  return { root, repository, origin: repository && originOf(repository) };
}

/** The id that a checkout has been given. One that finds its project by its remote alone has none. */
export function ownIdOf(home: string, { root, repository }: Checkout): string | null {
  if (!fs.existsSync(root)) return null;
  return (repository && idIn(idFile(repository))) ?? idIn(nameFile(home, 'folder', root));
}

/** The checkouts that use a project now, with the one in its registry entry first. */
export function checkoutsOf(home: string, id: string): Checkout[] {
  const folder = checkoutsFolder(home, id);
  const noted = namesIn(folder).flatMap((name) => (name.endsWith('.tmp') ? [] : (readText(join(folder, name)) ?? [])));
  const roots = new Set([readableRegistration(home, id)?.root ?? [], noted.sort()].flat());
  return [...roots].flatMap((root) => {
    try {
      const checkout = checkoutAt(root);
      return ownIdOf(home, checkout) === id ? [checkout] : [];
    } catch {
      // Another folder's trouble is reported to those who open that folder.
      return [];
    }
  });
}

export function noteCheckout(home: string, id: string, root: string): void {
  const file = checkoutFile(home, id, root);
  if (!fs.existsSync(file)) claimFile(file, root);
}

export function noteOrigin({ repository, origin }: Checkout): void {
  if (repository && origin && readText(originFile(repository)) !== origin) replaceFile(originFile(repository), origin);
}

/** From now on the checkout belongs to that project. The memories of the project it had stay where they are. */
export function linkCheckout(home: string, checkout: Checkout, id: string): void {
  const { root, repository } = checkout;
  noteCheckout(home, id, root);
  replaceFile(repository ? idFile(repository) : nameFile(home, 'folder', root), `${id}\n`);
  noteOrigin(checkout);
}

/** Clones that had one origin, and now have two. Those that were linked with different origins are meant to be one. */
export function divergedClones(home: string, id: string): Sides | null {
  const known = readableRegistration(home, id);
  const notes = namesIn(checkoutsFolder(home, id));
  if (!known?.root || (notes.length === 1 && fs.existsSync(checkoutFile(home, id, known.root)))) return null;

  const clones = checkoutsOf(home, id).map(({ root, repository, origin }) => {
    const before = (repository && readText(originFile(repository))) ?? (root === known.root ? known.origin : null);
    return { root, before, now: origin ?? before };
  });
  for (const stayer of clones.filter(({ before }) => before)) {
    const leaver = clones.find(({ before, now }) => before === stayer.before && now !== stayer.now);
    if (!leaver) continue;
    const leaving = clones.filter(({ now }) => now === leaver.now).map(({ root }) => root);
    return { leaving, staying: clones.map(({ root }) => root).filter((root) => !leaving.includes(root)) };
  }
  return null;
}

/**
 * The project of a remote and, if it has none, the file by which one can claim it. A project that has gone on to
 * another remote, as the clone of a template does, is passed over: the next claim is in a file named after it.
 */
export function projectOfOrigin(
  home: string,
  origin: string,
  ownId?: string | null,
): { id: string | null; file: string } {
  for (let name = origin; ;) {
    const file = nameFile(home, 'origin', name);
    const id = idIn(file);
    if (!id || id === ownId) return { id, file };
    const present = checkoutsOf(home, id).flatMap((checkout) => checkout.origin ?? []);
    const origins = present.length > 0 ? present : [readableRegistration(home, id)?.origin ?? origin];
    if (origins.includes(origin)) return { id, file };
    name += ` ${id}`;
  }
}
