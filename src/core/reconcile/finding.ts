/**
 * What a new fact is to one memory. `repeats` and `implied` are skipped, and `restates` is merged. `supersedes` and
 * `conflicts` are contradictions, clear and unclear. `apart` is another fact.
 */
export type Relation = 'repeats' | 'implied' | 'restates' | 'supersedes' | 'conflicts' | 'apart';

export interface Finding {
  relation: Relation;
  reason: string;
}

export function finding(relation: Relation, reason: string): Finding {
  return { relation, reason };
}

export function isClash({ relation }: Finding): boolean {
  return relation === 'supersedes' || relation === 'conflicts';
}
