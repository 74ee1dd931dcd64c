import * as fs from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { SoulError } from '../../core/errors';
import { LIMITS, parseInput, text } from '../../core/inputs';
import { explainingIo } from '../../store/files';
import { findProject, linkFolder } from '../../store/projects/projects';
import { registeredProjects, type Registration } from '../../store/projects/registry';
import { Soul } from '../session';

const projectInput = z.object({ project: text(LIMITS.query) });

export interface ProjectEntry extends Omit<Registration, 'rootMark'> {
  /** It is this folder's project. */
  current: boolean;
}

export interface LinkResult extends ProjectEntry {
  /** The project that the folder had before, whose memories stay where they are. */
  previous: string | null;
}

export function listProjects(soul: Soul): ProjectEntry[] {
  const current = soul.project()?.id;
  return explainingIo(`read the registry in ${soul.places.home}`, () => registeredProjects(soul.places.home))
    .map(({ rootMark, ...project }) => ({ ...project, current: project.id === current }))
    .sort((one, other) => Number(one.name > other.name) - Number(one.name < other.name));
}

/** From now on this folder belongs to the project that is named. */
export function linkProject(soul: Soul, input: unknown): LinkResult {
  const target = projectNamed(soul, parseInput(projectInput, input).project);
  const here = soul.project();
  if (!here) throw new SoulError('invalid-input', 'No folder is open, so there is nothing to link.');
  const previous = listProjects(soul).find(({ current, id }) => current && id !== target.id)?.id ?? null;
  explainingIo(`link ${here.root}`, () => linkFolder(soul.places.home, here, target.id));
  soul.forgetProject();
  return { ...target, current: true, previous };
}

/** A session on the project that is named, which the caller closes. */
export function openProject(soul: Soul, input: unknown): Soul {
  const { id, name, root, origin } = projectNamed(soul, parseInput(projectInput, input).project);
  const project = { id, name, root: root ?? '', repository: null, origin };
  return new Soul(soul.format, { ...soul.options, folder: project.root, project });
}

/** By its name, the start of its id, or a folder in it. */
function projectNamed(soul: Soul, given: string): ProjectEntry {
  const projects = listProjects(soul);
  const folder = resolve(soul.options.folder ?? '.', given);
  const isFolder = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const ways: ((project: ProjectEntry) => boolean)[] = [
    ({ name }) => name === given,
    ({ id }) => given.length >= 4 && id.startsWith(given.toLowerCase()),
    ({ root }) => root === folder,
    ({ id }) => Boolean(isFolder) && id === findProject(soul.places.home, folder).id,
  ];
  const matches = ways.map((way) => projects.filter(way)).find((found) => found.length > 0) ?? [];
  if (matches.length > 1) {
    const choices = matches.map(({ id, root }) => `${id} (${root})`).join(', ');
    throw new SoulError('invalid-input', `Several projects are called ${given}. Give the id of one: ${choices}.`);
  }
  if (!matches[0]) throw new SoulError('not-found', `No project with memories has the name, id or folder ${given}.`);
  return matches[0];
}
