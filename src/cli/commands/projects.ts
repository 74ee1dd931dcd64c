import type { ProjectEntry } from '../../app/upkeep/projects';
import { usage } from '../arguments';
import type { CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { counted } from '../show';

export const projects: CommandSpec = {
  name: 'projects',
  group: 'Set up',
  summary: 'List the projects that have memories, or link this folder to one or split it off',
  options: [
    { flags: '--link <project>', help: 'its name, id or folder' },
    { flags: '--split', help: 'make this folder a project of its own, with the memories that it stored' },
  ],
  examples: ['soul projects', 'soul projects --link web', 'soul projects --split'],
  async run({ soul, options: { link, split }, out }) {
    const { linkProject, listProjects, splitProject } = await import('../../app/upkeep/projects');
    if (split) {
      if (link !== undefined) throw usage('Give --link or --split, not both.');
      out.result(splitProject(soul), ({ name, id, memories, remaining }) => [
        `This folder is now the project ${name} (${id}), with ${counted(memories, 'memory', 'memories')}. The project that it left has ${remaining}.`,
      ]);
      return;
    }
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
