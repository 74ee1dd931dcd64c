// Coding agents add text of their own to a user's turn, in tags: reminders, hooks' context, other agents' results.

/** HTML's own tags have no `-` or `_`, so any tag that has one is taken for an agent's, whichever agent made it up. */
const OPENING =
  /<([a-z][a-z\d]{0,30}(?:[-_][a-z\d]{1,30}){1,4}|system|context|instructions|think(?:ing)?|attachments?)(?:\s[^<>]{0,500})?(?<!\/)>/gi;
/** Around the words that the user did type. */
const USERS_OWN = /<\/?user[-_](?:query|message|prompt|request)>/g;
const SURELY_INJECTED = /system|notification|context|command|instructions/;

export function withoutInjected(prompt: string): string {
  const text = prompt.replace(USERS_OWN, '\n');
  const closed = new Map(Array.from(text.matchAll(/<\/([\w-]{1,160})>/g), (tag) => [tag[1], tag.index]));
  let kept = '';
  let from = 0;
  for (const { 1: name = '', index } of text.matchAll(OPENING)) {
    if (index < from) continue;
    const isClosed = (closed.get(name) ?? -1) > index;
    // Clients cut long text short, and the closing tag with it.
    const isCutShort = !isClosed && SURELY_INJECTED.test(name) && (index === 0 || text[index - 1] === '\n');
    if (!isClosed && !isCutShort) continue;
    kept += text.slice(from, index);
    from = isClosed ? text.indexOf(`</${name}>`, index) + name.length + 3 : text.length;
  }
  return kept + text.slice(from);
}
