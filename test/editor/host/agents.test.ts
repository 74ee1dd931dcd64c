import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, model, soul } from '../../support/editor/host';

const soulTools = () => vscode.lm.tools.map(({ name }) => name).filter((name) => name.startsWith('mcp_soul_'));
const chat = (query: string) => vscode.commands.executeCommand('fakeModel.chat', query);

describe("the editor's agents", () => {
  it('have every tool with no configuration, until that is switched off', async () => {
    await eventually(async () => {
      await vscode.commands.executeCommand('workbench.mcp.startServer', '*', { waitForLiveTools: true });
      assert.equal(soulTools().length, 12);
    });
    const input = { content: 'Agents may read the staging logs', domain: 'agents' };
    await vscode.lm.invokeTool('mcp_soul_soul_observe', { input, toolInvocationToken: undefined });
    const [memory] = await soul('list', '--domain', 'agents');
    assert.deepEqual([memory.content, memory.origin, memory.scope], [input.content, 'agent', 'project']);
    const asked = { input: { query: 'staging logs', domain: 'agents' }, toolInvocationToken: undefined };
    const shown = JSON.stringify((await vscode.lm.invokeTool('mcp_soul_soul_recall', asked)).content);
    assert.ok(shown.includes(`- ${input.content} (${memory.id}`) && !shown.includes('seenCount'), shown);

    const settings = vscode.workspace.getConfiguration('soul.mcp');
    await settings.update('enabled', false, vscode.ConfigurationTarget.Global);
    try {
      await eventually(() => assert.deepEqual(soulTools(), []));
    } finally {
      await settings.update('enabled', undefined, vscode.ConfigurationTarget.Global);
    }
  });
});

describe('Think About', () => {
  after(() => vscode.commands.executeCommand('workbench.action.closeAllEditors'));

  it('shows its page in a language that makes no link of a memory', async () => {
    await soul('observe', 'The gondola is [here](command:soul.showLog)', '--domain', 'thinking');
    await vscode.commands.executeCommand('soul.think', 'gondola.md');
    const { document } = vscode.window.activeTextEditor;
    assert.match(document.getText(), /\[here\]\(command:/);
    assert.equal(document.languageId, 'soul-memory');
  });
});

describe('@soul', () => {
  it('stores a fact without a model', async () => {
    model.script({ text: 'Unasked' });
    await chat('@soul /observe The zeppelin hangar opens at nine');
    await eventually(async () => assert.equal((await soul('recall', 'zeppelin')).memories.length, 1));
    assert.deepEqual(model.requests(), []);
  });

  it('puts Past Decisions before the question, and no secret', async () => {
    const { id } = await soul('decide', 'Moor the zeppelin by queue depth');
    await soul('outcome', id, '--status', 'failure', '--outcome', 'It drifted', '--lesson', 'Use two ropes');
    model.script({ text: 'Bring rope.' });
    await chat('@soul How do we moor the zeppelin at https://bo:hunter2secret@mast.example?');
    const request = await eventually(
      () => model.requests().find((text) => text.includes('How do we moor')) ?? assert.fail(),
    );
    assert.match(
      request,
      /hangar opens at nine[^]*## Past Decisions[^]*It drifted \(failure\)\n {2}Lessons: Use two ropes[^]*How do we/,
    );
    assert.doesNotMatch(request, /hunter2secret/);
  });
});
