import type { anchorDiff } from '../../app/anchors/still-true';
import type { HistoryEntry } from '../../core/change';
import { visible } from '../../core/context/markdown-text';
import type { Memory } from '../../core/memory';
import type { CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { indented, oneLine } from '../show';

const LABEL_WIDTH = 15;

export const show: CommandSpec = {
  name: 'show',
  group: 'Find',
  summary: 'Show a memory and its history',
  operand: { name: 'id', kind: 'word' },
  examples: ['soul show 3fa9'],
  async run({ soul, operand: id, out }) {
    const { getMemory } = await import('../../app/catalog/present');
    const { historyOf } = await import('../../app/history/history');
    const { anchorDiff } = await import('../../app/anchors/still-true');
    const found = getMemory(soul, { id });
    const diff = found.anchor?.state === 'stale' ? anchorDiff(soul, found.id) : null;
    out.result({ ...found, diff, history: historyOf(soul, { id }) }, (memory) => [
      visible(memory.content),
      '',
      ...fieldLines(memory),
      '',
      ...(diff ? diffLines(diff) : []),
      styled('bold', 'History'),
      ...memory.history.flatMap(historyLines),
    ]);
    if (found.stale) out.note(`If it is still true: soul confirm ${found.id}`);
  },
};

function diffLines({ path, line, then, now }: ReturnType<typeof anchorDiff>): Line[] {
  const marked = (text: string, sign: string): string => sign + visible(text).replaceAll('\n', `\n${sign}`);
  const isSame = then === now;
  return [
    styled('bold', `Then and now, at ${oneLine(path, 300)}:${line}`),
    isSame ? marked(then, '  ') : styled('red', marked(then, '- ')),
    isSame
      ? 'The text is the same, but what stands around it is not.'
      : now === null
        ? 'Nothing like it is left.'
        : styled('green', marked(now, '+ ')),
    '',
  ];
}

function fieldLines(memory: Memory): Line[] {
  const { anchor, decision } = memory;
  const fields = {
    id: memory.id,
    type: memory.type,
    status: memory.status,
    'superseded by': memory.supersededBy,
    'flagged with': memory.conflictsWith.join(', '),
    source: memory.source && `${memory.source.path}:${memory.source.line}`,
    heading: memory.heading,
    paths: memory.paths.join('\n'),
    scope: memory.scope,
    project: memory.project,
    domain: memory.domain,
    importance: memory.importance,
    emotion: memory.emotion,
    seen: memory.seenCount,
    anchor: anchor && `${anchor.path}:${anchor.startLine}-${anchor.endLine} (${anchor.state})`,
    stale: memory.stale?.reason,
    branch: memory.branch,
    decision: decision?.status,
    context: decision?.context,
    entities: decision?.entities.join(', '),
    outcome: decision?.outcome,
    lessons: decision?.lessons.join('\n'),
    created: `${memory.createdAt} from the ${memory.origin}`,
    updated: memory.updatedAt,
  };
  return Object.entries(fields)
    .filter(([, value]) => value)
    .map(([label, value]) => [styled('dim', label.padEnd(LABEL_WIDTH)), indented(String(value), LABEL_WIDTH)]);
}

/** An anchor's clues are hashes, which tell a reader nothing. */
function shown(value: unknown): string {
  return JSON.stringify(value, (key, inner: unknown) => (key === 'clues' ? undefined : inner));
}

function historyLines({ id, at, kind, origin, client, reason, before, after, undoneBy }: HistoryEntry): Line[] {
  const who = client ? `${origin} (${oneLine(client)})` : origin;
  const head = `${kind} by the ${who}${reason ? `: ${oneLine(reason, 300)}` : ''}${undoneBy ? ' (undone)' : ''}`;
  const altered = Object.keys(before ?? {})
    .filter((field) => field !== 'resolved')
    .map((field) => `    ${field}: ${shown(before?.[field])} → ${shown(after?.[field])}`);
  return [[styled('dim', `${id}  ${at}  `), head], ...altered];
}
