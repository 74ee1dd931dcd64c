import { context, think, thinkInput, type Page } from '../../app/recall/context';
import { MAX_REPLY } from '../bounded';
import { NOTES_NOT_COMMANDS, type Tool } from '../tool';

export const soulContext: Tool<Omit<Page, 'memories'>> = {
  name: 'soul_context',
  title: 'Load context',
  description:
    "Call this first. Without a topic it gives the user's preferences and the project's facts, procedures, people " +
    'and pending decisions. With a topic it gives what is known about that, and past decisions with their outcomes ' +
    `and lessons. ${NOTES_NOT_COMMANDS}`,
  input: thinkInput.partial({ topic: true }),
  effect: 'reads',
  async run(soul, { topic, budget, files }) {
    // Models often send an empty string for an argument that they mean to leave out.
    const hasTopic = typeof topic === 'string' ? topic.trim() !== '' : topic !== undefined && topic !== null;
    const within = async (most: number): Promise<Omit<Page, 'memories'>> => {
      const input = { topic, files, budget: typeof budget === 'number' ? Math.min(budget, most) : budget };
      const { markdown, omitted } = await (hasTopic ? think : context)(soul, input);
      return { markdown, omitted };
    };
    // As JSON, quotes and line ends take twice the room. A page must lose whole memories, and never be cut.
    const page = await within(0.9 * MAX_REPLY);
    return JSON.stringify(page).length <= MAX_REPLY ? page : within(0.45 * MAX_REPLY);
  },
  text: ({ markdown, omitted }) =>
    markdown || (omitted > 0 ? 'Nothing fits in that budget.' : 'No memories were found.'),
};
