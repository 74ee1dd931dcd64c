import type { Page } from '../../app/recall/context';
import { FOR_OPTION, type CommandSpec, type OptionSpec } from '../command';
import type { Output } from '../output';

const BUDGET_OPTION: OptionSpec = {
  flags: '--budget <chars>',
  help: 'at most this many characters (8000)',
  kind: 'number',
};

export const context: CommandSpec = {
  name: 'context',
  group: 'Find',
  summary: 'Print what an agent should know before it starts, as Markdown',
  options: [BUDGET_OPTION, FOR_OPTION],
  examples: ['soul context', 'soul context --for src/api/routes.ts --budget 2000'],
  async run({ soul, options, out }) {
    const app = await import('../../app/recall/context');
    print(
      out,
      app.context(soul, { ...options, files: options.for }),
      'No memories yet. Store one with "soul observe", or read the rule files with "soul follow".',
    );
  },
};

export const think: CommandSpec = {
  name: 'think',
  group: 'Find',
  summary: 'Print what is known about a topic, and what was decided before',
  operand: { name: 'topic', kind: 'query' },
  options: [BUDGET_OPTION, FOR_OPTION],
  examples: ['soul think "scaling the Kubernetes cluster"'],
  async run({ soul, operand: topic, options, out }) {
    const app = await import('../../app/recall/context');
    print(out, await app.think(soul, { ...options, topic, files: options.for }), 'Nothing is known about that.');
  },
};

function print(out: Output, { markdown, omitted }: Page, whenEmpty: string): void {
  out.result({ markdown, omitted }, () => (markdown ? [markdown] : []));
  if (!markdown) out.note(omitted > 0 ? 'Nothing fits in that budget.' : whenEmpty);
}
