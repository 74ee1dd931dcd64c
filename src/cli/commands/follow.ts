import type { CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { counted, oneLine, problemLine } from '../show';

export const follow: CommandSpec = {
  name: 'follow',
  group: 'Set up',
  summary: "Read the project's rule files as memories, always as they now are",
  options: [{ flags: '--off', help: 'stop following them' }],
  examples: ['soul follow', 'soul follow --off'],
  isHeavy: () => true,
  async run({ soul, options, out }) {
    const { setFollowing } = await import('../../app/follow/follow');
    const result = setFollowing(soul, !options.off);
    if (!result.following) return out.result(result, () => ['Rule files are not followed here. What is stored stays.']);
    out.result(result, ({ files, problems }) => [
      files.length > 0
        ? `Following ${counted(files.length, 'rule file')}`
        : 'Following. There is no rule file yet, such as AGENTS.md.',
      ...files.map(({ path, rules, paths }): Line => [
        `  ${oneLine(path, 300)}`,
        styled('dim', `  ${counted(rules, 'rule')}${paths.length > 0 ? `, for ${oneLine(paths.join(', '))}` : ''}`),
      ]),
      ...problems.map(problemLine),
    ]);
  },
};
