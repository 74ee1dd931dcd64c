import type { Scope } from '../../core/memory';
import { Database } from '../../store/database';
import { placeOfChange } from '../../store/tables/changes';
import type { ChangeRow } from '../../store/tables/rows';
import { Soul } from '../session';

/**
 * Joins the project's changes and the general ones, each newest first, into one such list. A general change that was
 * made in this project knows which of the project's it followed, so a clock that was set back cannot reorder them.
 */
function interleave(soul: Soul, inProject: ChangeRow[], inGeneral: ChangeRow[]): ChangeRow[] {
  const placeOf = (id: string): number | null => (id ? soul.read('project', (db) => placeOfChange(db, id)) : 0);
  const here = namesOfProject(soul);
  const isLater = (general: ChangeRow, own: ChangeRow): boolean => {
    const followed =
      typeof general.follows === 'string' && here.includes(general.project) ? placeOf(general.follows) : null;
    return followed === null ? general.at > own.at : followed >= placeOf(own.id)!;
  };

  const joined: ChangeRow[] = [];
  let [own, general] = [0, 0];
  while (own < inProject.length && general < inGeneral.length) {
    joined.push(isLater(inGeneral[general]!, inProject[own]!) ? inGeneral[general++]! : inProject[own++]!);
  }
  return [...joined, ...inProject.slice(own), ...inGeneral.slice(general)];
}

/** What a change that was made here has as its `project`. */
export function namesOfProject(soul: Soul): (string | null)[] {
  const project = soul.project();
  return project ? [project.id ?? project.root, project.root] : [null];
}

/** What a query gives of the changes of both stores, newest first, each once. */
export function changesBy(soul: Soul, query: (db: Database, scope: Scope) => ChangeRow[]): ChangeRow[] {
  const of = (scope: Scope): ChangeRow[] =>
    soul.scopes.includes(scope) ? soul.read(scope, (db) => query(db, scope)) : [];
  return [...new Map(interleave(soul, of('project'), of('general')).map((row) => [row.id, row])).values()];
}
