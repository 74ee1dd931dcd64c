import type { FactResult } from '../app/capture/document-part';
import type { Retirement } from '../app/capture/retire';
import type { Change } from '../core/change';
import { dayItWasSaid } from '../core/context/entries';
import { onOneLine, visible } from '../core/context/markdown-text';
import { DEFAULT_DOMAIN, type Contradiction, type Memory, type ObserveResult, type Related } from '../core/memory';
import { styled, type Line } from './output';

// How memories and results read in a terminal.

export const DRY_RUN = 'Dry run: nothing was stored.';

export function oneLine(text: string, length = 100): string {
  const characters = [...onOneLine(text.slice(0, 4 * length))];
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : characters.join('');
}

/** Later lines are indented, so that a memory's text can never pass for another row. */
export function indented(text: string, by: number): string {
  return visible(text).replaceAll('\n', `\n${' '.repeat(by)}`);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function memoryLine(memory: Memory): Line {
  const { id, type, content, scope, domain, status, seenCount, conflictsWith, anchor, decision } = memory;
  const { heading, paths, source, stale } = memory;
  const notes = [
    heading && `under ${oneLine(heading)}`,
    paths.length > 0 && `for ${oneLine(paths.join(' '))}`,
    memory.shared ? 'shared' : source && `${onOneLine(source.path)}:${source.line}`,
    dayItWasSaid(memory),
    status !== 'active' && status,
    scope === 'general' && scope,
    domain !== DEFAULT_DOMAIN && oneLine(domain),
    seenCount > 1 && `seen ${seenCount}×`,
    decision && `decision: ${status === 'superseded' ? 'replaced' : decision.status}`,
    conflictsWith.length > 0 && 'flagged',
    anchor && `${onOneLine(anchor.path)}:${anchor.startLine}`,
    stale && `stale: ${oneLine(stale.reason, 300)}`,
  ].filter(Boolean);
  const head = `${id}  ${type.padEnd(10)}  `;
  return [
    styled('dim', head),
    indented(content, head.length),
    styled('dim', notes.length > 0 ? `  (${notes.join(', ')})` : ''),
  ];
}

export function resultLines({
  action,
  id,
  matchId,
  similarity,
  reason,
  redacted,
  contradictions,
  related,
}: ObserveResult): Line[] {
  const why = styled('dim', `  ${oneLine(reason, 300)}`);
  const heads: Record<ObserveResult['action'], Line> = {
    CREATED: [styled('green', action), ` ${id}`],
    SKIPPED: [styled('yellow', action), ` ${similarity?.toFixed(2)} ${id}`, why],
    MERGED: [styled('blue', action), matchId === id ? ` into ${id}` : ` ${matchId} → ${id}`, why],
  };
  return [
    heads[action],
    ...contradictions.map(contradictionLine),
    ...related.map(relatedLine),
    ...redactionLines(redacted),
  ];
}

function relatedLine({ id, content, similarity, note }: Related): Line {
  return [`  related ${id} "${oneLine(content)}"`, styled('dim', `  ${oneLine(note ?? similarity.toFixed(2), 300)}`)];
}

export function contradictionLine({ id, content, resolution, reason }: Contradiction): Line {
  return [
    '  ',
    styled('yellow', resolution),
    ` ${id} "${oneLine(content)}"`,
    styled('dim', `  ${oneLine(reason, 300)}`),
  ];
}

export function problemLine({ path, line, message }: { path: string; line: number; message: string }): Line {
  return styled('yellow', `${oneLine(path, 300)}:${line}: ${oneLine(message, 300)}`);
}

export function redactionLines(count: number): Line[] {
  return count > 0 ? [`  redacted ${counted(count, 'secret')}`] : [];
}

export function changeSummary({ kind, memoryId, content, reason }: Change): string {
  return memoryId
    ? `${kind} ${memoryId} "${oneLine(content ?? '')}"`
    : `${kind}${reason ? ` (${oneLine(reason)})` : ''}`;
}

/** The result of a fact that Soul picked out, which unlike a typed one has to be shown. */
export function factLines(result: FactResult): Line[] {
  const [head = '', ...rest] = resultLines({ ...result, redacted: 0 });
  return [head, `  "${oneLine(result.content, 300)}"`, ...rest];
}

export function retirementLines({ retired, revived }: Retirement): Line[] {
  return [
    ...retired.map((id): Line => [styled('red', 'RETIRED'), ` ${id}`]),
    ...revived.map((id): Line => [styled('green', 'REVIVED'), ` ${id}`]),
  ];
}
