import assert from 'node:assert/strict';
import { useWindow } from '../../support/editor/journey';
import { portsDocument } from '../../support/ports';

describe('long work', () => {
  const total = 20_000;
  const ui = useWindow({
    files: { 'AGENTS.md': portsDocument(total) },
    prepare: (ui) => ui.seed(['Priya owns billing']),
  });
  const facts = async () => (await ui.soul('list')).map(({ content }) => content);

  async function searchThenCancel(title: RegExp) {
    const progress = ui.toast(title);
    await progress.waitFor();
    await ui.command('Soul: Search');
    await ui.prompt('Soul: Search');
    await ui.input.fill('billing');
    await ui.pickRow('Priya owns billing').waitFor();
    await ui.page.keyboard.press('Escape');
    await ui.press(progress, 'Cancel');
    await progress.waitFor({ state: 'detached' });
  }

  it('answers during a retain, and can undo what came in before it was cancelled', async () => {
    await ui.openFile('AGENTS.md');
    await ui.command('Soul: Retain Document');
    await ui.prompt('20,000 new facts');
    await ui.page.keyboard.press('Enter');
    await searchThenCancel(/Retaining AGENTS\.md.* of 20,0/);
    await ui.toast('Stopped retaining AGENTS.md').waitFor();
    await ui.command('Soul: Undo Last Change');
    await ui.toast('Undid').waitFor();
    assert.deepEqual(await facts(), ['Priya owns billing']);
  });

  it('answers during an import, and can undo what came in before it was cancelled', async () => {
    await ui.command('Soul: Import…');
    await ui.pick('AGENTS.md');
    await searchThenCancel(/Importing AGENTS\.md.* of 20,0/);
    await ui.toast('Stopped importing AGENTS.md').waitFor();
    await ui.screenshot('import stopped');
    const { length } = await facts();
    assert.ok(length > 1 && length < total, `${length} memories`);
    await ui.command('Soul: Undo Last Change');
    await ui.toast('Undid').waitFor();
    assert.deepEqual(await facts(), ['Priya owns billing']);
  });
});
