import { SoulError } from '../../core/errors';
import { parseForStorage } from '../../core/inputs';
import { DEFAULT_DOMAIN, observeInput, type Scope } from '../../core/memory';
import { repeatsOf } from '../../store/index/candidates';
import { anchorAt, type AnchorOptions } from '../anchors/anchor-at';
import { anchorLocator } from '../anchors/locator';
import { locate, requireScope } from '../catalog/catalog';
import { Soul } from '../session';
import { findCandidates } from './decide';
import type { RulesMet } from './followed-rules';
import type { NewFact } from './fact';

export interface Observation extends NewFact {
  scope: Scope;
  /** What it is to the project's followed rules. */
  rules?: RulesMet;
}

/** Does all that can be done before a write begins: checks the input, redacts it, and reads the anchored lines. */
export function prepare(soul: Soul, input: unknown, options: AnchorOptions = {}): Observation {
  const { at, replaces, same_as: sameAs, ...fields } = parseForStorage(observeInput, input);
  const scope = requireScope(soul, fields.scope ?? soul.scopes[0]);
  const root = soul.project()?.root;
  if (at && root === undefined) throw new SoulError('invalid-input', 'at needs a project, and no folder is open.');
  if (replaces && sameAs) throw new SoulError('invalid-input', 'Give replaces or same_as, not both.');

  const plain: Observation = {
    ...fields,
    scope,
    type: fields.type ?? 'semantic',
    isUntyped: fields.type === undefined,
    domain: fields.domain ?? DEFAULT_DOMAIN,
    emotion: fields.emotion || null,
    anchor: at && root !== undefined ? anchorAt(root, at, options) : null,
  };
  const fact = replaces
    ? about(soul, plain, 'replaces', replaces, fields)
    : sameAs
      ? about(soul, plain, 'sameAs', sameAs, fields)
      : plain;
  return fact.anchor ? { ...fact, staleAnchors: staleAnchorsNear(soul, fact) } : fact;
}

/** A fact that names a memory takes its type, domain and paths, unless they are given or the fact is stored already. */
function about(
  soul: Soul,
  fact: Observation,
  relation: 'replaces' | 'sameAs',
  prefix: string,
  given: Partial<NewFact>,
): Observation {
  const { scope, row } = locate(soul, prefix);
  if (scope !== fact.scope) {
    const [field, verb] = relation === 'replaces' ? ['replaces', 'replace'] : ['same_as', 'merge with'];
    const copy = 'If the fact is stored here already and is not wanted twice, forget that copy.';
    const remedy = `Give that scope to ${verb} it.${relation === 'sameAs' ? ` ${copy}` : ''}`;
    throw new SoulError('invalid-input', `${field}: ${row.id} is a ${scope} memory. ${remedy}`);
  }
  const isStored = soul.read(scope, (db) => repeatsOf(db, fact).some(({ id }) => id !== row.id));
  const place = isStored
    ? {}
    : { type: given.type ?? row.type, domain: given.domain ?? row.domain, paths: given.paths ?? row.paths };
  return { ...fact, ...place, [relation]: row.id };
}

function staleAnchorsNear(soul: Soul, fact: Observation): string[] {
  const anchorOf = anchorLocator(soul.project()?.root ?? null, soul.options.unsaved);
  const known = soul.read(fact.scope, (db) => findCandidates(db, fact));
  return known.flatMap(({ id, anchor }) => (anchor && anchorOf(anchor).state === 'stale' ? id : []));
}
