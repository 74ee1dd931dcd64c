import * as z from 'zod';
import type { Soul } from '../../app/session';
import { undoInSteps } from '../../app/history/undo';
import type { Extension } from '../extension';
import { soulOf } from '../memory/ref';
import { notify, run } from '../notify';
import { withProgress } from '../progress';
import { lostRow } from '../views/row';
import { undoingOf } from './appearance';

const changeRef = z.object({ changeId: z.string() });

/** For a notification. There is no button when nothing was written. */
export function undoButton(soul: Soul, changeId: string | null): (() => unknown) | false {
  return changeId !== null && run('soul.undo', { folder: soul.options.folder, changeId });
}

export function registerUndo({ command, log, sessions }: Extension): void {
  async function takeBack(soul: Soul, change?: string): Promise<void> {
    const { undone, changeId } = await withProgress('Undoing', (work) => undoInSteps(soul, { change }, work));
    log.info(`Undid change ${undone.id}`);
    notify(undoingOf(undone), { [undone.kind === 'undone' ? 'Undo' : 'Redo']: undoButton(soul, changeId) });
  }

  command('soul.undo', async (ref) => {
    const changeId = changeRef.safeParse(ref).data?.changeId;
    if (!changeId) throw lostRow();
    await takeBack(await soulOf(sessions, ref), changeId);
  });
  command('soul.undoLast', async () => takeBack(await sessions.current()));
}
