import assert from 'node:assert/strict';
import { forget } from '../../../src/app/edit/forget';
import { listMemories } from '../../../src/app/recall/list';
import { editSelection, moveSelection, restoreSelection } from '../../../src/app/edit/selection';
import { undo } from '../../../src/app/history/undo';
import { observe, useSandbox } from '../../support/soul';

describe('a request about several memories', () => {
  const here = useSandbox();
  const each = (field) => listMemories(here.soul).map((memory) => memory[field]);
  const threeInTwoScopes = () =>
    [
      { content: 'I like tea', scope: 'general' },
      { content: 'Logs go to stderr' },
      { content: 'Prices are in cents' },
    ].map((fact) => observe(here.soul, fact).id);

  it('edits them as one change, and as none if they are so already', () => {
    const ids = threeInTwoScopes();
    const { changeId } = editSelection(here.soul, ids, { importance: 9 });
    assert.deepEqual(each('importance'), [9, 9, 9]);
    assert.equal(editSelection(here.soul, ids, { importance: 9 }).changeId, null);
    undo(here.soul, { change: changeId });
    assert.deepEqual(each('importance'), [5, 5, 5]);
  });

  it('restores them as one change', () => {
    const ids = threeInTwoScopes();
    forget(here.soul, { ids });
    const { changeId, activeIds } = restoreSelection(here.soul, ids);
    assert.deepEqual(each('id').sort(), activeIds.sort());
    assert.equal(activeIds.length, 3);
    undo(here.soul, { change: changeId });
    assert.deepEqual(each('id'), []);
  });

  it('alters none if one of them is deleted', () => {
    const ids = threeInTwoScopes();
    forget(here.soul, { ids: ids.slice(2) });
    assert.throws(() => editSelection(here.soul, ids, { domain: 'shop' }), /is deleted/);
    assert.throws(() => moveSelection(here.soul, ids, 'general'), /is deleted/);
    assert.deepEqual(each('domain'), ['default', 'default']);
    assert.deepEqual(each('scope').sort(), ['general', 'project']);
  });

  it('flags two that come to contradict each other, until that is undone', () => {
    const ids = [4100, 4200].map(
      (port) => observe(here.soul, { content: `The API listens on port ${port}`, domain: `d${port}` }).id,
    );
    const { changeId, contradictions } = editSelection(here.soul, ids, { domain: 'api' });
    assert.equal(contradictions.length, 1);
    undo(here.soul, { change: changeId });
    assert.deepEqual(each('conflictsWith'), [[], []]);
  });

  it('moves them, and names no single change for several moves', () => {
    const ids = threeInTwoScopes();
    assert.equal(moveSelection(here.soul, ids, 'general').changeId, null);
    assert.deepEqual(each('scope'), ['general', 'general', 'general']);
  });
});
