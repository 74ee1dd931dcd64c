import type { Memory, MemoryType } from '../memory';
import { decisionEntry, memoryEntry, type Escape } from './entries';
import { withoutBlocks } from './markdown-text';
import type { Entry, Section } from './page';
import type { Decided } from './past-decisions';

// Which section each memory goes in, and which have the first claim on the budget.

const SECTION_OF_TYPE: Record<MemoryType, Section> = {
  semantic: 'Facts',
  procedural: 'Procedures',
  social: 'People',
  episodic: 'Events',
};

/** For a general memory's id: the project's memories that disagree with it. */
export type Overrides = Map<string, Memory[]>;

/** The most important first. Among equals the sections take turns, newest first, so that no one crowds out the rest. */
export function contextEntries(newestFirst: Memory[], overrides: Overrides, escape: Escape): Entry[] {
  const turns = new Map<string, number>();
  const ranked = newestFirst.map((memory) => {
    const queue = `${memory.importance} ${contextSection(memory)}`;
    turns.set(queue, (turns.get(queue) ?? 0) + 1);
    return { memory, turn: turns.get(queue)! };
  });
  ranked.sort((one, other) => other.memory.importance - one.memory.importance || one.turn - other.turn);
  const memories = ranked.map(({ memory }) => memory);
  return entriesOf(memories, contextSection, overrides, escape);
}

/** Decisions and other memories take turns, each kind in the order given. */
export function topicEntries(bestFirst: Memory[], decisions: (Memory & Decided)[], overrides: Overrides): Entry[] {
  const relevant = entriesOf(bestFirst, ({ type }) => SECTION_OF_TYPE[type], overrides, withoutBlocks).map(
    (entry): Entry => {
      const { content, decision } = entry.memory;
      return decision ? { ...entry, section: 'Related Decisions', text: decisionEntry({ content, decision }) } : entry;
    },
  );
  const past = decisions.map((memory): Entry => {
    return { memory, section: 'Past Decisions', text: decisionEntry(memory) };
  });
  return [...past.flatMap((entry, i) => [entry, ...relevant.slice(i, i + 1)]), ...relevant.slice(past.length)];
}

function contextSection({ decision, scope, type }: Memory): Section {
  if (decision?.status === 'pending') return 'Pending Decisions';
  return scope === 'general' ? 'General Preferences' : SECTION_OF_TYPE[type];
}

/** What overrides a general memory goes just ahead of it, so that the page does not hold the losing side alone. */
function entriesOf(
  memories: Memory[],
  sectionOf: (memory: Memory) => Section,
  overrides: Overrides,
  escape: Escape,
): Entry[] {
  const winnersOver = ({ id }: Memory): Memory[] => overrides.get(id) ?? [];
  const byId = new Map(memories.map((memory) => [memory.id, memory]));
  const overridden = new Map<string, Memory[]>();
  for (const general of memories) {
    for (const { id } of winnersOver(general)) overridden.set(id, [...(overridden.get(id) ?? []), general]);
  }
  // Likewise what a memory is flagged against, and the user's side first.
  const withRivals = (memory: Memory): Memory[] => {
    const flagged = memory.conflictsWith.flatMap((id) => byId.get(id) ?? []);
    const pair = [memory, ...flagged].sort((one, other) => Number(other.confirmed) - Number(one.confirmed));
    return [...winnersOver(memory), ...pair];
  };
  const once = new Map(memories.flatMap(withRivals).map((each) => [each.id, each]));
  return [...once.values()].map((memory) => {
    const section = sectionOf(memory);
    const isGeneral = memory.scope === 'general' && section !== 'General Preferences';
    const rivals = [...winnersOver(memory), ...(overridden.get(memory.id) ?? [])];
    return { memory, section, text: memoryEntry(memory, { isGeneral, rivals }, escape) };
  });
}
