import assert from 'node:assert/strict';
import { Models } from '../../src/meaning/client';
import { Sandbox } from '../support/soul';
import { stopHelper, until } from './support';

describe('the hooks, with the models', () => {
  let box: Sandbox;
  const helper = () => new Models(box.home).state();
  function hook(event: object) {
    const { status, stdout } = box.run(['hook', '--client', 'claude'], { input: JSON.stringify(event) });
    assert.equal(status, 0);
    return stdout;
  }
  const ask = (prompt: string) => hook({ hook_event_name: 'UserPromptSubmit', prompt });

  before(() => {
    box = new Sandbox();
    box.json(['observe', 'Releases are cut from main on Tuesdays']);
    delete box.env.SOUL_MEANING;
  });
  after(async () => {
    await stopHelper(box.home);
    box.remove();
  });

  it('wake the helper at the start, and embed no backlog', async () => {
    hook({ hook_event_name: 'SessionStart' });
    await until(async () => (await helper()).running);
    assert.match(ask('when are releases cut?'), /Tuesdays/);
    assert.equal(box.json(['index']).indexed, 1);
  });

  it('find a memory by its meaning, and say nothing on another matter', () => {
    assert.match(ask('what day of the week do we publish a new version?'), /Tuesdays/);
    assert.equal(ask('make the login button blue'), '');
  });

  it('go by words when the helper does not answer in time', async function () {
    if (process.platform === 'win32') this.skip();
    const { pid } = (await helper()) as { pid: number };
    process.kill(pid, 'SIGSTOP');
    try {
      assert.match(ask('when are releases cut?'), /Tuesdays/);
    } finally {
      process.kill(pid, 'SIGCONT');
    }
  });
});
