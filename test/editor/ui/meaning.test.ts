import assert from 'node:assert/strict';
import { stopHelper } from '../../meaning/support';
import { eventually, useWindow } from '../../support/editor/journey';

describe('with the models of the installed extension', () => {
  const ui = useWindow({ meaning: true });
  after(() => stopHelper(ui.profile.env.SOUL_HOME!));

  async function observe(content: string) {
    await ui.command('Soul: Observe');
    await ui.answer('Soul: Observe', content);
  }

  it('merges a fact in other words, and says so before it is stored', async () => {
    await observe('The API returns dates in ISO 8601 format');
    await ui.toast('CREATED').waitFor();
    await ui.command('Soul: Observe');
    await ui.prompt('Soul: Observe');
    await ui.input.fill('Dates from the API are formatted as ISO 8601');
    await ui.prompt('Will merge with');
    await ui.input.press('Enter');
    await ui.toast('MERGED').waitFor();
  });

  it('flags a reworded contradiction', async () => {
    await observe('API rate limit is 100 requests per minute per key');
    await ui.toast('rate limit is 100').waitFor();
    await observe('We bumped the per-key rate limit to 500 rpm');
    await ui.toast(/may contradict|It replaced/).waitFor();
    await ui.screenshot('meaning contradiction');
  });

  it('finds a memory by a question that has none of its words', async () => {
    await ui.command('Soul: Search');
    await ui.prompt('Soul: Search');
    await ui.input.fill('throttling');
    await ui.pickRow('rate limit').waitFor();
    await ui.screenshot('meaning search');
  });

  it('names a related memory, and merges with it on request', async () => {
    await ui.seed([{ content: 'Staging is rebuilt from scratch every night', domain: 'ops' }]);
    await ui.command('Soul: Observe');
    await ui.prompt('Soul: Observe');
    await ui.input.fill('Each night the staging environment gets rebuilt');
    await ui.prompt('Related: “Staging is rebuilt');
    await ui.input.press('Enter');
    await ui.toast('Related').waitFor();
    await ui.screenshot('meaning related');
    await ui.press(ui.toast('Related'), 'Same Fact');
    await eventually(async () =>
      assert.equal((await ui.soul('list')).filter(({ content }) => /staging/i.test(content)).length, 1),
    );
  });
});
