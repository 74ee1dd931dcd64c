import type { Memory } from '../memory';

export const SECTIONS = [
  'General Preferences',
  'Facts',
  'Procedures',
  'People',
  'Events',
  'Pending Decisions',
  'Past Decisions',
  'Related Decisions',
] as const;
export type Section = (typeof SECTIONS)[number];

/** No entry is shorter, so a budget has room for no more than its size divided by this. */
export const SHORTEST_ENTRY = '- x (0123456789ab)\n'.length;

const PRECEDENCE = "Where a general memory and the project's disagree, the project's holds.";

export interface Entry {
  memory: Memory;
  section: Section;
  text: string;
}

export interface Page {
  /** Empty when there is nothing to say. */
  markdown: string;
  omitted: number;
  /** The memories in it, those with the first claim first. */
  memories: Memory[];
}

export interface Frame {
  /** In characters, for the whole page. */
  budget: number;
  /** A first paragraph. It may be empty. */
  intro: string;
  /** How many memories belong on the page, those that were not even read included. */
  total: number;
}

/** Lays out as many entries as fit, each whole, and says how many did not. Earlier entries have the first claim. */
export function pageOf(entries: Entry[], frame: Frame): Page {
  const total = Math.max(frame.total, entries.length);
  const all = layOut(entries, frame.intro, total - entries.length);
  if (all.markdown.length <= frame.budget) return all;

  const opening = openingOf(entries, frame.intro);
  let room = frame.budget - footerOf(total).length - (opening ? opening.length + 2 : 0);
  const begun = new Set<Section>();
  const chosen = entries.filter(({ section, text }) => {
    const cost = text.length + (begun.has(section) ? 1 : headingOf(section).length + 2);
    if (cost > room) return false;
    room -= cost;
    begun.add(section);
    return true;
  });
  const page = layOut(chosen, frame.intro, total - chosen.length);
  return page.markdown.length <= frame.budget ? page : { ...page, markdown: '' };
}

function layOut(entries: Entry[], intro: string, omitted: number): Page {
  const sections = SECTIONS.map((name) => entries.filter(({ section }) => section === name)).filter((each) => each[0]);
  const blocks = sections.map((each) => headingOf(each[0]!.section) + each.map(({ text }) => text).join('\n'));
  return {
    markdown: [openingOf(entries, intro), ...blocks, footerOf(omitted)].filter(Boolean).join('\n\n'),
    omitted,
    memories: entries.map(({ memory }) => memory),
  };
}

function openingOf(entries: Entry[], intro: string): string {
  const scopes = new Set(entries.map(({ memory }) => memory.scope));
  return [scopes.size > 0 && intro, scopes.size > 1 && PRECEDENCE].filter(Boolean).join(' ');
}

function headingOf(section: Section): string {
  return `## ${section}\n\n`;
}

function footerOf(omitted: number): string {
  if (omitted === 0) return '';
  return `${omitted} more ${omitted === 1 ? 'memory was' : 'memories were'} left out.`;
}
