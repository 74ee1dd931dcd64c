import type { Evidence } from '../../core/reconcile/evidence/evidence';
import type { StoredMemory } from '../../core/memory';

type Given = 'content' | 'type' | 'domain';

/** A fact that is ready to store: checked, cleaned and redacted. It may have any of a memory's fields. */
export interface NewFact extends Pick<StoredMemory, Given>, Partial<Omit<StoredMemory, Given | 'status'>> {
  /** On by default, except for events. */
  dedup?: boolean;
  /** On by default wherever dedup is. */
  contradictions?: boolean;
  /** Nobody chose its type, so it may repeat a memory of another. */
  isUntyped?: boolean;
  /** The whole ids of memories to supersede, or of one to merge with, whatever the rules would say. */
  replaces?: string[];
  sameAs?: string;
  /** For a source that may hold the older truth: contradictions are flagged, and supersede nothing. */
  flagOnly?: boolean;
  /** False when only a document says it. */
  direct?: boolean;
  /** Of the memories like it, those whose anchors are stale. Files are read before a write, never in it. */
  staleAnchors?: string[];
  /** What the models said of it and the memories like it, and the text keys of the nearest. */
  evidence?: Evidence;
  near?: number[];
  /** How many secrets were taken out of it. */
  redacted?: number;
}

type Checks = Pick<NewFact, 'dedup' | 'contradictions'>;

/** The checks that a fact gets: those asked for, or else the defaults of its type. */
export function checksOf(fact: Checks & Pick<NewFact, 'type'>): Required<Checks> {
  const dedup = fact.dedup ?? fact.type !== 'episodic';
  return { dedup, contradictions: fact.contradictions ?? (dedup && fact.type !== 'episodic') };
}

export function isChecked(fact: NewFact): boolean {
  const { dedup, contradictions } = checksOf(fact);
  return dedup || contradictions;
}
