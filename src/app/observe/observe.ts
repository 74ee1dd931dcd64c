import { SoulError } from '../../core/errors';
import { observeInput, parseForStorage } from '../../core/inputs';
import { DEFAULT_DOMAIN, type ObserveResult, type Scope } from '../../core/memory';
import type { Transaction } from '../../store/log/transaction';
import { anchorAt, type AnchorOptions } from '../anchors/anchor-at';
import { change, record } from '../history/recorder';
import { locate, requireScope } from '../catalog/catalog';
import type { Soul } from '../session';
import { storeFact, type NewFact } from './apply';

export interface ObserveOptions extends AnchorOptions {
  /** Says what would happen, and writes nothing. */
  dryRun?: boolean;
}

export interface Observation extends NewFact {
  scope: Scope;
}

const KINDS = { CREATED: 'created', SKIPPED: 'skipped', MERGED: 'merged' } as const;

/** Stores one fact as given, reconciled with the memories of its scope and domain. */
export function observe(soul: Soul, input: unknown, options: ObserveOptions = {}): ObserveResult {
  const fact = prepare(soul, input, options);
  const work = (tx: Transaction): ObserveResult => observeIn(soul, tx, fact);
  return options.dryRun ? { ...soul.rehearse(fact.scope, work), changeId: null } : soul.write(fact.scope, work);
}

/** Stores facts in the default scope as one change, so that one undo takes them all back. */
export function observeTogether(soul: Soul, inputs: object[], options: AnchorOptions = {}): ObserveResult[] {
  const [scope] = soul.scopes;
  const facts = inputs.map((input) => prepare(soul, { ...input, scope }, options));
  return change(soul, scope, { kind: 'created', reason: `${facts.length} facts` }, (recorder) =>
    facts.map((fact) => storeFact(recorder, fact)),
  );
}

/** Does all that can be done before a write begins: checks the input, redacts it, and reads the anchored lines. */
export function prepare(soul: Soul, input: unknown, options: AnchorOptions = {}): Observation {
  const { at, replaces, ...fields } = parseForStorage(observeInput, input);
  const scope = requireScope(soul, fields.scope ?? soul.scopes[0]);
  const project = soul.project();
  if (at && !project) throw new SoulError('invalid-input', 'at needs a project, and no folder is open.');
  const replaced = replaces ? locate(soul, replaces) : undefined;
  if (replaced && replaced.scope !== scope) {
    const { id } = replaced.row;
    throw new SoulError(
      'invalid-input',
      `replaces: ${id} is a ${replaced.scope} memory. Give that scope to replace it.`,
    );
  }
  return {
    ...fields,
    scope,
    type: fields.type ?? replaced?.row.type ?? 'semantic',
    domain: fields.domain ?? replaced?.row.domain ?? DEFAULT_DOMAIN,
    emotion: fields.emotion || null,
    anchor: at && project ? anchorAt(project.root, at, options) : null,
    replaces: replaced?.row.id,
  };
}

/** One fact as one change, inside a write to its scope. */
export function observeIn(soul: Soul, tx: Transaction, fact: Observation): ObserveResult {
  return record(soul, fact.scope, tx, { kind: 'created' }, (recorder) => {
    const result = storeFact(recorder, fact);
    // The reason for a plain CREATED may quote a memory that the change did not touch, and that a purge would miss.
    const reasons = result.action === 'CREATED' ? result.contradictions.map(({ reason }) => reason) : [result.reason];
    Object.assign(recorder.draft, {
      kind: KINDS[result.action],
      memory: result.id,
      reason: reasons.join('; ') || null,
    });
    return result;
  });
}
