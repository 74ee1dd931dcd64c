import type { Finding } from '../../app/check/findings';
import { onOneLine } from '../../core/context/markdown-text';
import type { CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { counted } from '../show';

export const check: CommandSpec = {
  name: 'check',
  group: 'Find',
  summary: 'Check memories and rule files against the repository',
  options: [{ flags: '--fix', help: 'rewrite the names that git says have moved' }],
  examples: ['soul check', 'soul check --fix'],
  async run({ soul, options, out }) {
    const app = await import('../../app/check/check');
    const { fixNames, isFixable } = await import('../../app/check/fix');
    const first = app.check(soul);
    const { fixed } = fixNames(soul, options.fix ? first.findings : []);
    const { findings, unchecked } = fixed.length > 0 ? app.check(soul) : first;

    const result = {
      findings: findings.map(asJson),
      unchecked,
      ...(options.fix === true && { fixed: fixed.map(asJson) }),
    };
    out.result(result, () => [
      ...fixed.map((each) => lineOf({ ...each, reason: `fixed: ${each.name} is now ${each.replacement}` })),
      ...findings.map(lineOf),
    ]);
    for (const note of unchecked) out.warn(note);
    const fixable = findings.filter(isFixable).length;
    if (fixable > 0) out.note(`"soul check --fix" rewrites the ${counted(fixable, 'name')} that moved.`);
    if (findings.length === 0)
      out.note(unchecked.length > 0 ? 'Nothing was found in the rest.' : 'Nothing is out of date.');
    return findings.some(({ kind }) => kind !== 'conflict') ? 1 : 0;
  },
};

function asJson({ kind, name, source, memory, reason, commit, movedTo }: Finding): Finding {
  return { kind, name, source, memory, reason, commit, movedTo };
}

function lineOf({ kind, source, memory, reason }: Finding): Line {
  const place = source ? `${onOneLine(source.path)}:${source.line}` : `memory ${memory}`;
  return [styled('bold', place), `: ${kind === 'anchor' ? `memory ${memory}: ` : ''}${onOneLine(reason)}`];
}
