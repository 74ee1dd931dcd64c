import type { Span } from '../../core/markdown/blocks';
import type { MemoryType } from '../../core/memory';

/** One thing that a file says, before it is worded as a rule. */
export interface Statement extends Span {
  text: string;
  type: MemoryType;
  context: Context;
  /** It says nothing without a heading, as a table's row does. */
  isFragment?: boolean;
  parts?: Statement[];
}

/** What stands above a statement. Each list has the outermost first. */
export interface Context {
  headings: Section[];
  /** A line in bold that heads the paragraphs below it. */
  label?: string | undefined;
  leads: Lead[];
}

export interface Section {
  level: number;
  text: string;
  /** A `title` names the file and a `topic` a subject. A `scope` may limit what is under it; a `rule` says something itself. */
  role: 'title' | 'topic' | 'scope' | 'rule';
  /** How it reads in a rule's heading. Empty for one that tells a reader nothing. */
  shown: string;
  /** It is a lead-in too: "Don'ts", "Ask first". */
  turns: boolean;
}

/** A line that introduces a list, or a parent bullet. */
export interface Lead {
  text: string;
  place: 'content' | 'heading' | 'nowhere';
}
