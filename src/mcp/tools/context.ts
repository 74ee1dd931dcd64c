import { context, think, thinkInput, type Page } from '../../app/recall/context';
import { MAX_REPLY, USUAL_REPLY } from '../bounded';
import type { Tool } from '../tool';

export const soulContext: Tool<Omit<Page, 'memories'>> = {
  name: 'soul_context',
  title: 'Load context',
  description:
    "The user's preferences and the project's facts, procedures and decisions. With a topic: what is known " +
    'about it, and how past decisions turned out.',
  input: thinkInput.partial({ topic: true }),
  hints: { budget: 'In characters', files: 'Only what holds for these' },
  effect: 'reads',
  isForModels: true,
  async run(soul, { topic, budget, files }, { fits }) {
    // Models often send an empty string for an argument that they mean to leave out.
    const hasTopic = typeof topic === 'string' ? topic.trim() !== '' : topic !== undefined && topic !== null;
    // As JSON, quotes and line ends take twice the room. A page must lose whole memories, and never be cut.
    for (let most = 0.95 * ((budget ?? null) === null ? USUAL_REPLY : MAX_REPLY); ; most = Math.floor(0.8 * most)) {
      const input = { topic, files, budget: typeof budget === 'number' ? Math.min(budget, most) : (budget ?? most) };
      const { markdown, omitted } = await (hasTopic ? think : context)(soul, input);
      if (fits({ markdown, omitted })) return { markdown, omitted };
    }
  },
  text: ({ markdown, omitted }) =>
    markdown || (omitted > 0 ? 'Nothing fits in that budget.' : 'No memories were found.'),
};
