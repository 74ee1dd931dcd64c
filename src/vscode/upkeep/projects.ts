import { linkProject, listProjects } from '../../app/upkeep/projects';
import { forQuickPick } from '../escape';
import type { Extension } from '../extension';
import { notify } from '../notify';
import { choose } from '../pick';
import { projectFolders } from '../sessions';

export function registerProjects({ command, log, sessions }: Extension): void {
  command('soul.switchProject', async () => {
    const choices = projectFolders().map(({ name, uri }) => ({
      value: uri.fsPath,
      label: forQuickPick(name),
      description: forQuickPick(uri.fsPath),
    }));
    const placeholder = 'The sidebar also follows the file that you work in';
    sessions.choose(await choose('Soul: Switch Project', choices, { current: sessions.folder ?? '', placeholder }));
  });

  command('soul.linkProject', async () => {
    const soul = await sessions.current();
    const others = listProjects(soul).filter(({ current }) => !current);
    if (others.length === 0)
      return notify('No other project has memories, so there is nothing to link this folder to.');
    const choices = others.map(({ id, name, root, origin }) => ({
      value: id,
      label: forQuickPick(name),
      description: forQuickPick(origin ?? ''),
      detail: forQuickPick(root ?? ''),
    }));
    const placeholder = 'The project whose memories this folder is to use';
    const project = await choose('Soul: Link Folder to a Project', choices, { placeholder });
    if (!project) return;

    const link = (id: string): void => {
      const { name, previous } = linkProject(soul, { project: id });
      log.info(`Linked the folder to project ${id}`);
      const kept = previous ? ' The memories that it had stay in their own project.' : '';
      notify(`This folder now uses the memories of ${name}.${kept}`, { Undo: !!previous && (() => link(previous)) });
    };
    link(project);
  });
}
