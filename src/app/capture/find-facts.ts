import type { Claim } from '../../core/capture/extract';
import { messageOf } from '../../core/errors';
import type { Fact } from '../../core/reconcile/verdict';
import { REDACTED } from '../../core/secrets';
import { factsByModel } from '../../model/facts';
import type { Ask } from '../../model/model';

export function factsByRules({ type, content }: Claim): Fact[] {
  return type ? [{ type, content }] : [];
}

/** The facts of each claim in turn. Where the model fails, or there is none, the rules take over. */
export async function findFacts(ask: Ask | null, claims: Claim[], warnings: string[]): Promise<Fact[][]> {
  const found: Fact[][] = [];
  try {
    const sentences = claims.map(({ content }) => content);
    if (ask) for await (const facts of factsByModel(ask, sentences)) found.push(facts);
  } catch (error) {
    const what = found.length > 0 ? 'the rest of the facts' : 'the facts';
    warnings.push(`The rules found ${what}, as the model failed: ${messageOf(error)}.`);
  }
  return claims.map((claim, index) => found[index] ?? factsByRules(claim));
}

/** How many of the secrets that were taken out of a text had stood in this fact. */
export function redactedIn({ content }: Fact, total: number): number {
  return Math.min(total, content.split(REDACTED).length - 1);
}
