import type { ProjectEntry } from '../../app/upkeep/projects';
import type { CommandSpec } from '../command';
import { styled, type Line } from '../output';

export const projects: CommandSpec = {
  name: 'projects',
  group: 'Set up',
  summary: 'List the projects that have memories, or link this folder to one',
  options: [{ flags: '--link <project>', help: 'its name, id or folder' }],
  examples: ['soul projects', 'soul projects --link web'],
  async run({ soul, options: { link }, out }) {
    const { linkProject, listProjects } = await import('../../app/upkeep/projects');
    if (link !== undefined) {
      const linked = linkProject(soul, { project: link });
      out.result(linked, () => [`Linked this folder to ${linked.name} (${linked.id})`]);
      if (linked.previous)
        out.note(`Its earlier memories are kept. To go back: soul projects --link ${linked.previous}`);
      return;
    }
    const entries = listProjects(soul);
    out.result(entries, () => entries.map(projectLine));
    if (entries.length === 0) out.note('No project has memories yet.');
  },
};

function projectLine({ id, name, root, origin, current }: ProjectEntry): Line {
  return [
    `${current ? '*' : ' '} ${id}  `,
    styled('bold', name),
    `  ${root}`,
    styled('dim', origin ? `  ${origin}` : ''),
  ];
}
