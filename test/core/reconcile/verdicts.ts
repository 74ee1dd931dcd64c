import { reconcile } from '../../../src/core/reconcile/reconcile';
import type { Known, ReconcileOptions } from '../../../src/core/reconcile/verdict';

export function known(content: string, id = 'old', type: Known['type'] = 'semantic'): Known {
  return { id, type, content };
}

export function verdictOn(content: string, memories: Known[], options: Partial<ReconcileOptions> = {}) {
  const defaults = { dedup: true, contradictions: true, predecessorsOf: () => [] };
  return reconcile({ type: 'semantic', content }, memories, { ...defaults, ...options });
}

/** What a second fact does to a first, in one word. */
export function outcome(first: string, second: string) {
  const { action, contradictions } = verdictOn(second, [known(first)]);
  return contradictions[0]?.resolution ?? ({ CREATED: 'apart', SKIPPED: 'skipped', MERGED: 'merged' } as const)[action];
}
