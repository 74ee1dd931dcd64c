import { linkProject, listProjects, sharedWith, splitProject } from '../../app/upkeep/projects';
import type { Soul } from '../../app/session';
import { forQuickPick } from '../escape';
import type { Extension } from '../extension';
import { confirm, notify } from '../notify';
import { choose } from '../pick';
import { projectFolders } from '../sessions';
import { count } from '../wording';

const SPLIT = 'split';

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
    const sharers = sharedWith(soul);
    if (others.length + sharers.length === 0)
      return notify('No other project has memories, so there is nothing to link this folder to.');
    const choices = others.map(({ id, name, root, origin }) => ({
      value: id,
      label: forQuickPick(name),
      description: forQuickPick(origin ?? ''),
      detail: forQuickPick(root ?? ''),
    }));
    if (sharers.length > 0) {
      choices.push({
        value: SPLIT,
        label: '$(split-horizontal) Split into a project of its own',
        description: '',
        detail: forQuickPick(`It now shares its memories with ${sharers.join(', ')}`),
      });
    }
    const placeholder = 'The project whose memories this folder is to use';
    const project = await choose('Soul: Link Folder to a Project', choices, { placeholder });
    if (!project) return;
    if (project === SPLIT) return split(soul, log);

    const link = (id: string): void => {
      const { name, previous } = linkProject(soul, { project: id });
      log.info(`Linked the folder to project ${id}`);
      const kept = previous ? ' The memories that it had stay in their own project.' : '';
      notify(`This folder now uses the memories of ${name}.${kept}`, { Undo: !!previous && (() => link(previous)) });
    };
    link(project);
  });
}

async function split(soul: Soul, log: Extension['log']): Promise<void> {
  const detail =
    'Each side keeps the memories that it stored, and both keep those that Soul cannot place. There is no undo.';
  const question = 'Make this folder a project of its own?';
  if (!(await confirm(question, detail, 'Split'))) return;
  const { id, name, memories, remaining } = splitProject(soul);
  log.info(`Split the folder into project ${id}`);
  notify(
    `This folder is now the project ${name}, with ${count(memories, 'memory', 'memories')}. The project that it left has ${remaining}.`,
  );
}
