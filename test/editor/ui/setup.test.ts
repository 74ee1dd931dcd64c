import assert from 'node:assert/strict';
import { useWindow } from '../../support/editor/journey';

describe('setting agents up', () => {
  const ui = useWindow({ files: { '.codex/config.toml': '# Ours\nmodel = "x"\n' } });

  it('starts from the welcome view, and leaves a command that runs outside the editor', async () => {
    await ui.press(ui.pane('Memories'), 'Set Up Agents…');
    await ui.prompt('Soul: Set Up Agents');
    await ui.pickRow('VS Code').locator('.monaco-checkbox').click();
    await ui.screenshot('setup-choice');
    await ui.input.press('Enter');
    await ui.toast(/Codex is set up.*Wrote \.codex\/config\.toml and \.codex\/hooks\.json.*\/hooks/).waitFor();
    await ui.toast(/VS Code is set up\. Wrote \.github\/hooks\/soul\.json\./).waitFor();
    await ui.screenshot('setup-done');

    const { clients } = await ui.soul('doctor');
    assert.deepEqual(
      clients.map(({ client, server, hooks, problem }) => [client, server, hooks, problem]),
      [
        ['codex', true, true, null],
        ['vscode', false, true, null],
      ],
    );
  });
});
