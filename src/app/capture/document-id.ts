import { digestOf } from '../../core/capture/digest';
import type { Strategy } from '../../core/capture/inputs';
import { messageOf } from '../../core/errors';
import type { Ask } from '../../model/model';
import { nameTopic } from '../../model/topic';
import type { Database } from '../../store/database';
import type { Transaction } from '../../store/log/transaction';
import { documentWithPart, topicKeys } from '../../store/tables/documents';
import { getRow } from '../../store/tables/rows';
import type { Soul } from '../session';

const KEYS_SHOWN = 100;
/** Opens the name of the part that a text with no session has to itself. */
export const LONE_TEXT = 'text:';

export interface Part {
  document: string;
  /** Undefined for the whole document. */
  name?: string;
}

/** How a text's document is named, once all that needs a model is known. */
export type Naming =
  | { strategy: 'explicit'; id: string }
  | { strategy: 'session'; session: string }
  | { strategy: 'date' }
  | { strategy: 'topic'; key: string };

export interface Text {
  digest: string;
  /** The user's words in it. */
  messages: string[];
  domain: string;
  session?: string;
  sentAt: string;
}

/** Falls back to the date, and says so, when a strategy lacks what it needs. */
export async function namingFor(
  soul: Soul,
  strategy: Strategy,
  { digest, messages, session }: Text,
  ask: Ask | null,
  warnings: string[],
): Promise<Naming> {
  const byDate = (why: string): Naming => {
    warnings.push(`The document is named by date, not by ${strategy}, as ${why}.`);
    return { strategy: 'date' };
  };
  if (strategy === 'date') return { strategy };
  if (strategy === 'session') return session ? { strategy, session } : byDate('no session was given');

  const [scope] = soul.scopes;
  const cached = soul.read(scope, (db) => getRow(db, 'topics', [digest]));
  if (cached) return { strategy, key: cached.key };
  if (!ask) return byDate('no model is turned on');
  const existing = soul.read(scope, (db) => topicKeys(db, KEYS_SHOWN));
  try {
    return { strategy, key: await nameTopic(ask, messages.join('\n'), existing) };
  } catch (error) {
    return byDate(`the model failed: ${messageOf(error)}`);
  }
}

/** The part that a text replaces or adds to. */
export function partFor(soul: Soul, db: Database, naming: Naming, { digest, session, sentAt }: Text): Part {
  const bank = soul.project()?.id ?? 'general';
  const start = (session && getRow(db, 'sessions', [session])?.firstSeen) || sentAt;
  const name = session ? `session:${session}` : LONE_TEXT + digest;
  switch (naming.strategy) {
    case 'explicit':
      return { document: naming.id };
    case 'session':
      return { name, document: `${naming.session}-${start.replace(/[-:]|\.\d+/g, '')}` };
    case 'date': {
      const filed = session ? undefined : documentWithPart(db, name);
      return { name, document: filed ?? `${bank}-${localDate(new Date(start))}` };
    }
    case 'topic':
      return {
        name,
        document: getRow(db, 'topics', [digest])?.document ?? `${bank}-${digestOf(naming.key).slice(0, 12)}`,
      };
  }
}

/** Notes a session's start and a text's topic at first sight, so that they lead to the same document later. */
export function noteNaming(tx: Transaction, naming: Naming, { digest, session, sentAt }: Text, document: string): void {
  if (session && !getRow(tx.db, 'sessions', [session])) tx.put('sessions', { id: session, firstSeen: sentAt });
  if (naming.strategy === 'topic' && !getRow(tx.db, 'topics', [digest]))
    tx.put('topics', { digest, key: naming.key, document });
}

function localDate(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
