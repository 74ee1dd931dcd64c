import { DEFAULT_DOMAIN, type Memory } from '../memory';
import { onOneLine } from './markdown-text';
import type { Decided } from './past-decisions';

const LESSONS_SHOWN = 3;

/** Makes a memory's text safe for the page that it goes on. */
export type Escape = (text: string) => string;

export interface Marks {
  /** Its section does not say so. */
  isGeneral: boolean;
  /** The memories of the other scope that disagree with it. */
  rivals: Memory[];
}

/** A list item. Later lines are indented, so that no text can pass for another item or section. */
export function memoryEntry(memory: Memory, { isGeneral, rivals }: Marks, escape: Escape): string {
  const { id, content, domain, scope, confirmed, stale } = memory;
  // The project's memory holds, unless only an agent said it and the general one is the user's own.
  const holds = (ours: Memory, general: Memory): boolean => ours.confirmed || !general.confirmed;
  const isSettled = (rival: Memory): boolean => (scope === 'general' ? holds(rival, memory) : holds(memory, rival));
  const flagged = [...memory.conflictsWith, ...rivals.filter((rival) => !isSettled(rival)).map((rival) => rival.id)];
  const overriding = scope === 'general' ? rivals.filter(isSettled).map((rival) => rival.id) : [];
  const notes = [
    id,
    isGeneral && 'general',
    domain !== DEFAULT_DOMAIN && `domain: ${escape(asName(domain))}`,
    flagged.length > 0 && `flagged: may conflict with ${flagged.join(', ')}`,
    flagged.length > 0 && `said by ${confirmed ? 'the user' : 'an agent'}`,
    scope === 'general' && !confirmed && 'unconfirmed: an agent wrote this',
    stale && `stale: ${escape(asName(stale.reason))}`,
    overriding.length > 0 && `overridden here: the project's ${overriding.join(', ')} holds`,
  ].filter(Boolean);
  const text = escape(content).replace(/\n(?=.)/g, '\n  ');
  // Words after a closing fence would keep the block open.
  return `- ${text}${/(```|~~~)$/.test(text) ? '\n  ' : ' '}(${notes.join('; ')})`;
}

export function decisionEntry({ content, decision }: Decided): string {
  const { outcome, status, lessons } = decision;
  const head = `- **${onOneLine(content)}** -> ${onOneLine(outcome ?? status)} (${status})`;
  return lessons.length === 0
    ? head
    : `${head}\n  Lessons: ${lessons.slice(0, LESSONS_SHOWN).map(onOneLine).join('; ')}`;
}

/** A name among the marks, with the characters that would end it, or start another mark, percent-encoded. */
function asName(name: string): string {
  return onOneLine(name).replace(/[;()]|:(?= )/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}
