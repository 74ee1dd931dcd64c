import { forget } from '../../app/edit/forget';
import { idInput } from '../../app/catalog/catalog';
import { parseInput } from '../../core/inputs';
import type { Tool } from '../tool';

export const soulForget: Tool = {
  name: 'soul_forget',
  title: 'Forget a memory',
  description:
    'Delete a memory that is wrong or no longer matters, by its id. The user can restore it. To correct a fact, ' +
    'call soul_observe with the right one instead.',
  input: idInput,
  effect: 'alters',
  run(soul, input) {
    forget(soul, { ids: [parseInput(idInput, input).id] });
    return { ok: true };
  },
};
