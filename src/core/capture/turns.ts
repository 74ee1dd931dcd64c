export interface Turn {
  speaker: 'user' | 'agent';
  text: string;
}

const USERS = 'user|human|me|you|developer';
const AGENTS = 'assistant|agent|ai|bot|claude|copilot|github copilot|chatgpt|codex|cursor|gemini';
const MACHINES = 'system|tool|tool result|tool output';
const ROLE = `(?:(?<user>${USERS})|(?<machine>${MACHINES})|${AGENTS})`;
const TIME = String.raw`(?:[[(]?\d[\d:TZ. /-]{3,28}(?:[AP]M)?[\])]? ?)?`;
const LABELS = [
  String.raw`^[>\s]{0,4}${TIME}[*_]{0,2}${ROLE}[*_]{0,2} ?${TIME}:[*_]{0,2}(?:\s|$)`, // **User:** …
  String.raw`^(?:#{1,6} )?${ROLE} said:\s*$`, // ChatGPT said:
  String.raw`^[*_]{0,2}(?:[\p{L}.'-]+ ){1,3}\(${ROLE}\)[*_]{0,2}:[*_]{0,2}(?:\s|$)`, // Dana (user): …
  String.raw`^${TIME}[[<]${ROLE}[\]>]:?`, // [user] …
  String.raw`^(?:#{1,6} |[*_]{2,3})${ROLE}(?: \(.*\))?:?[*_]{0,3}\s*$`, // ## User
].map((source) => new RegExp(source, 'iu'));

/** How Claude Code, Gemini CLI and Codex mark turns in a terminal. Elsewhere the same marks are quotes and bullets. */
const TERMINALS = [
  { sign: /^[⏺✦] /m, label: /^(?:(?<user>[>❯])|[⏺✦]) / },
  { sign: /^[>❯] .*\n+● /m, label: /^(?:(?<user>[>❯])|●) / },
  { sign: /^› /m, label: /^(?:(?<user>›)|•) / },
];

/** Splits a transcript into turns. Text with no speaker labels is one turn of the user's. */
export function splitTurns(text: string): Turn[] {
  const lines = text.split(/\r\n?|\n/);
  const labels = labelsOf(lines);
  const turns: { speaker: Turn['speaker']; lines: string[] }[] = [{ speaker: 'user', lines: [] }];
  let inUserFence = false;
  lines.forEach((line, index) => {
    const label = inUserFence ? undefined : labels[index];
    if (label) turns.push({ speaker: label.groups?.user === undefined ? 'agent' : 'user', lines: [] });
    const turn = turns.at(-1)!;
    const words = line.slice(label?.[0].length ?? 0);
    // A label inside pasted code starts no turn. A fence that the agent left open must not swallow the user's reply.
    if (turn.speaker === 'user' && /^\s*(?:`{3,}[^`]*$|~{3})/.test(words)) inUserFence = !inUserFence;
    turn.lines.push(words);
  });
  return turns.map(({ speaker, lines }) => ({ speaker, text: lines.join('\n') })).filter(({ text }) => text.trim());
}

function labelsOf(lines: string[]): (RegExpExecArray | undefined)[] {
  const text = lines.join('\n');
  const patterns = [...LABELS, ...TERMINALS.flatMap(({ sign, label }) => (sign.test(text) ? label : []))];
  const labels = lines.map((line) => firstMatch(patterns, line.slice(0, 120)));
  // Outside a transcript, "System: Debian 12" is just a line.
  if (labels.every((label) => !label || label.groups?.machine !== undefined)) return [];
  if (labels.some((label) => label?.groups?.user !== undefined)) return labels;
  // Only the agent's label is known, so the name that opens the text is the user's: "alice:" and "GitHub Copilot:".
  const name = /^[\p{L}\d_-]{1,39}(?: \p{Lu}\p{L}{1,20})?:(?= )/u.exec(text.trimStart())?.[0];
  return labels.map(
    (label, index) => label ?? (name ? firstMatch([new RegExp(`^(?<user>${name}) `)], lines[index]!) : undefined),
  );
}

function firstMatch(patterns: RegExp[], line: string): RegExpExecArray | undefined {
  for (const pattern of patterns) {
    const label = pattern.exec(line);
    if (label) return label;
  }
  return undefined;
}
