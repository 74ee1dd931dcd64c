// From a statement and what stands above it in its file, to a rule.

import { plainWords } from '../../core/language/scan';
import { sentencesOf } from '../../core/language/sentences';
import { NEGATIVE, OPENS_WITH_BAN, TOPICS } from '../../core/language/words/documents';
import type { Span } from '../../core/markdown/blocks';
import { endsWithColon } from '../../core/markdown/inline';
import type { MemoryType } from '../../core/memory';
import type { Lead, Statement } from './context';
import { standsAlone } from './notes';

export interface Rule extends Span {
  /** Its own words, after any lead-in that changes their meaning. */
  content: string;
  /** The headings and labels above it, outermost first, joined by " > ". */
  heading: string | null;
  type: MemoryType;
  /** What an import knows it by; see `identityOf`. */
  identity: string;
  /** For a list that is kept whole, its items. An import may have met them one by one. */
  parts?: Rule[];
}

export const LONGEST_LABEL = 140;
const LONGEST_HEADING = 400;

export function ruleOf(statement: Statement): Rule {
  const { line, endLine, type, text, context, parts } = statement;
  const leadsIn = (place: Lead['place']): string[] =>
    context.leads.filter((lead) => lead.place === place).map((lead) => lead.text);

  const leads = leadsIn('content');
  const turning = context.headings.findLast(({ turns }) => turns)?.text;
  // "Never: Never push" says it twice, and could be read as its opposite.
  const prefix = [...(turning ? [turning] : []), ...leads].filter(
    (lead, index, all) => !(isOnlyBan(lead) && OPENS_WITH_BAN.test(all[index + 1] ?? text)),
  );
  const moved = leads.filter((lead) => !prefix.includes(lead));
  const trail = [...context.headings.map(({ shown }) => shown), context.label ?? '', ...leadsIn('heading'), ...moved]
    .map((each) => clipped(each.replace(/[.:：]$/, '')))
    .filter((each, index, all) => each !== '' && each !== all[index - 1]);
  while (trail.join(' > ').length > LONGEST_HEADING) trail.shift();

  const rule = { content: after(prefix, text), heading: trail.join(' > ') || null, type, line, endLine };
  return { ...rule, identity: identityOf(statement), ...(parts && { parts: parts.map(ruleOf) }) };
}

function isOnlyBan(lead: string): boolean {
  return NEGATIVE.test(lead) && plainWords(lead).length <= 4;
}

/** A lead-in that is this long is a rule of its own too, so its end is enough to point to it. */
function clipped(text: string): string {
  const last = text.length <= LONGEST_LABEL ? text : (sentencesOf(text).at(-1) ?? '');
  return last.length <= LONGEST_LABEL ? last : `…${last.slice(-LONGEST_LABEL).replace(/^\S* /, '').toWellFormed()}`;
}

/**
 * The text with every lead-in, and only those headings that it depends on, so that renaming "Testing" to "Tests" makes
 * no new rule of it. Stores hold digests of this wording, so a change to it would bring back rules that were deleted.
 */
function identityOf({ text, context, isFragment }: Statement): string {
  const { headings } = context;
  const leads = context.leads.map((lead) => lead.text);
  const opening = leads[0] ?? text;
  const needsHeading = isFragment || !(standsAlone(opening) || (leads.length > 0 && NEGATIVE.test(opening)));
  const said = new Set(plainWords([...leads, text.split('\n', 1)[0]].join(' ')));
  const carried = headings.filter(({ role, text: heading }, index) => {
    if (role === 'rule') return true;
    if (plainWords(heading).every((word) => said.has(word) || (role === 'scope' && TOPICS.has(word)))) return false;
    if (role === 'title' && /\.md[cx]?$/i.test(heading)) return false;
    return role === 'scope' || (needsHeading && index === headings.length - 1);
  });
  return after([carried.map((section) => section.text.replace(/[.:：]$/, '')).join(' › '), ...leads], text);
}

function after(leads: string[], text: string): string {
  const labels = leads.filter(Boolean).map((lead) => (endsWithColon(lead) ? lead : `${lead.replace(/\.$/, '')}:`));
  return /^(?:```|1\. |- )/.test(text) ? [...labels, text].join('\n') : [...labels, text].join(' ');
}
