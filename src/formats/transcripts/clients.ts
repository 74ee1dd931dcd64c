// Where each coding agent keeps the user's words in its transcript. None of these formats is stable, so a line or a
// field that is not known here is passed over.
import { isRecord } from '../json';

export type Row = Record<string, unknown>;

export interface Client {
  name: string;
  /** Whether only this client writes such a line. */
  wrote: (row: Row) => boolean;
  session: (row: Row) => unknown;
  prompts: (rows: Row[]) => string[];
}

const record = (value: unknown): Row => (isRecord(value) ? value : {});

/** Content is a string, or parts of which some are text. Tools' results are parts of other kinds. */
function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  const parts = [content].flat().map((part) => (typeof part === 'string' ? { text: part } : record(part)));
  return parts.flatMap(({ text }) => (typeof text === 'string' ? text : [])).join('\n');
}

const claudeCode: Client = {
  name: 'Claude Code',
  wrote: ({ type, message, sessionId, leafUuid }) =>
    typeof type === 'string' && (record(message).role === type || Boolean(sessionId ?? leafUuid)),
  session: ({ sessionId }) => sessionId,
  prompts: (rows) =>
    rows
      .filter((row) => row.type === 'user' && !row.isMeta && !row.isSidechain && !row.isCompactSummary)
      .filter(({ origin }) => (record(origin).kind ?? 'human') === 'human')
      .map(({ message }) => textOf(record(message).content)),
};

const codex: Client = {
  name: 'Codex',
  wrote: ({ type, payload }) => isRecord(payload) && /^(?:session_meta|event_msg|response_item)$/.test(String(type)),
  session: ({ type, payload }) => type === 'session_meta' && record(payload).id,
  prompts(rows) {
    // A sub-agent's user is another agent.
    if ('subagent' in record(record(rows[0]?.payload).source)) return [];
    // `response_item` lines repeat each prompt, along with AGENTS.md and the environment.
    return rows.flatMap(({ type, payload }) => {
      const { type: event, message, item } = type === 'event_msg' ? record(payload) : ({} as Row);
      if (event === 'user_message') return textOf(message);
      return event === 'item_completed' && record(item).type === 'UserMessage' ? textOf(record(item).content) : [];
    });
  },
};

const geminiCli: Client = {
  name: 'Gemini CLI',
  wrote: ({ sessionId, projectHash }) => Boolean(sessionId && projectHash),
  session: ({ sessionId }) => sessionId,
  prompts: (rows) =>
    (rows[0]?.kind === 'subagent' ? [] : geminiMessages(rows))
      .filter(({ type, content }) => type === 'user' && ![content].flat().some((part) => record(part).functionResponse))
      .map(({ displayContent, content }) => textOf(displayContent ?? content))
      .filter((text) => !/^\s*[/?]/.test(text)),
};

/** A line may write a message again under its id, set the whole list, or take messages back. */
function geminiMessages(rows: Row[]): Row[] {
  let messages: Row[] = [];
  const byId = new Map<unknown, Row>();
  for (const row of rows) {
    const all = row.messages ?? record(row.$set).messages;
    if (Array.isArray(all)) messages = all.map(record);
    else if ('$rewindTo' in row) {
      const at = messages.findLastIndex(({ id }) => id === row.$rewindTo);
      for (const { id } of at === -1 ? [] : messages.splice(at)) byId.delete(id);
    } else if (byId.has(row.id)) Object.assign(byId.get(row.id)!, row);
    else if (row.id !== undefined) byId.set(row.id, messages[messages.push(row) - 1]!);
  }
  return messages;
}

export const CLIENTS = [geminiCli, codex, claudeCode];
