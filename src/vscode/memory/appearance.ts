import * as vscode from 'vscode';
import type { DecisionStatus, Memory, MemoryType, Place } from '../../core/memory';
import { forMarkdown, oneLine } from '../escape';
import { age, capitalized, count, dotted, localTime, who } from '../wording';

export const TYPES: Record<MemoryType, { label: string; icon: string; holds: string }> = {
  semantic: { label: 'Semantic', icon: 'lightbulb', holds: 'Facts and preferences' },
  episodic: { label: 'Episodic', icon: 'calendar', holds: 'Events and decisions' },
  procedural: { label: 'Procedural', icon: 'list-ordered', holds: 'How things are done' },
  social: { label: 'Social', icon: 'organization', holds: 'People' },
};

const icon = (id: string, color?: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(id, color === undefined ? undefined : new vscode.ThemeColor(color));

export const DECISION_ICONS: Record<DecisionStatus, vscode.ThemeIcon> = {
  pending: icon('milestone'),
  success: icon('pass', 'testing.iconPassed'),
  failure: icon('error', 'testing.iconFailed'),
  partial: icon('circle-large'),
  unknown: icon('question'),
};

const TOOLTIP_LENGTH = 2000;

/** The dim text beside a memory. It leaves out what is usual. */
export function summaryOf(memory: Memory): string {
  return dotted(
    memory.status !== 'active' && memory.status,
    memory.decision?.status,
    memory.heading && oneLine(memory.heading.split(' > ').at(-1)!),
    memory.shared ? 'shared' : memory.source ? oneLine(memory.source.path) : age(memory.createdAt),
    memory.scope === 'general' && 'general',
    memory.seenCount > 1 && `×${memory.seenCount}`,
  );
}

export function iconOf(memory: Memory): vscode.ThemeIcon {
  if (memory.status !== 'active') return icon(memory.status === 'deleted' ? 'trash' : 'history', 'disabledForeground');
  if (memory.conflictsWith.length > 0) return icon('warning', 'list.warningForeground');
  if (memory.decision) return DECISION_ICONS[memory.decision.status];
  if (memory.anchor) return icon('code');
  if (memory.shared) return icon('organization');
  if (memory.source) return icon('markdown');
  return icon(memory.scope === 'general' ? 'globe' : 'circle-small-filled');
}

export function placeOf({ path, startLine, endLine }: Place): string {
  return `${path}:${startLine}${endLine > startLine ? `-${endLine}` : ''}`;
}

/** Blocks of plain text, with a rule between them. */
export function tooltip(...blocks: (string | false | null | undefined)[]): vscode.MarkdownString {
  const shown = blocks.flatMap((block) => block || []);
  const cut = shown.map((block) => (block.length > TOOLTIP_LENGTH ? `${block.slice(0, TOOLTIP_LENGTH)}…` : block));
  return new vscode.MarkdownString(cut.map(forMarkdown).join('\n\n---\n\n'));
}

export function tooltipOf(memory: Memory): vscode.MarkdownString {
  const { anchor, decision, conflictsWith } = memory;
  const lines = (...all: (string | false | null | undefined)[]): string => all.filter(Boolean).join('\n');
  return tooltip(
    memory.content,
    lines(
      memory.heading && `Under: ${memory.heading}`,
      memory.paths.length > 0 && `Holds for: ${memory.paths.join(', ')}`,
      memory.source &&
        (memory.shared ? `Shared in ${memory.source.path}` : `In ${memory.source.path}:${memory.source.line}`),
    ),
    decision &&
      lines(
        decision.context && `Context: ${decision.context}`,
        `Outcome: ${dotted(decision.status, decision.outcome)}`,
        ...decision.lessons.map((lesson) => `Lesson: ${lesson}`),
      ),
    lines(
      memory.status !== 'active' &&
        capitalized(memory.status) + (memory.supersededBy ? ` by ${memory.supersededBy}` : ''),
      conflictsWith.length > 0 && `May contradict ${count(conflictsWith.length, 'memory', 'memories')}: see Review`,
      anchor && `${placeOf(anchor)}${anchor.state === 'stale' ? ', which has changed since' : ''}`,
      dotted(
        TYPES[memory.type].label,
        `${memory.scope} scope`,
        `domain ${memory.domain}`,
        `importance ${memory.importance}`,
        memory.emotion,
      ),
      !memory.source &&
        dotted(
          `Added ${localTime(memory.createdAt)} (${who({ origin: memory.origin, client: null })})`,
          memory.seenCount > 1 && `stated ${memory.seenCount} times`,
        ),
      memory.updatedAt !== memory.createdAt && `Changed ${localTime(memory.updatedAt)}`,
      `Id ${memory.id}`,
    ),
  );
}
