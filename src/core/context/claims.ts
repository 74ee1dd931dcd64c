/** When a page cannot hold every rule, those that an agent can least do without go in first. */
export type Claim = 'ban' | 'command' | 'other';

const BAN =
  /\b(?:never|do not|don['’]t|must not|mustn['’]t|should not|shouldn['’]t|avoid|forbidden|prohibited|not allowed)\b|^\W{0,4}no\b|никогда|нельзя|禁止|不要|❌|🚫|⛔/i;
/** A shell block, or a code span with a program and its arguments. */
const COMMAND =
  /^\s*```(?:sh|bash|zsh|shell|console|powershell|pwsh)\b|(?<!`)`(?:\.\/[\w./-]+|[a-z][\w-]* [\w./:@-][^`(){};=\n]*)`/m;
/** Past this, a rule is an explanation or an example, and would crowd out several that are to the point. */
const LONGEST = 600;

/** Among bans and among commands, the short ones go first. */
export const SHORT = 200;
export const isLong = ({ content }: { content: string }): boolean => content.length > SHORT;

export function claimOf({ content, heading }: { content: string; heading: string | null }): Claim {
  if (content.length > LONGEST) return 'other';
  if (BAN.test(content) || BAN.test(heading?.split(' > ').at(-1) ?? '')) return 'ban';
  return COMMAND.test(content) ? 'command' : 'other';
}
