import { digestOf } from '../../core/capture/digest';
import type { Strategy } from '../../core/capture/inputs';
import { messageOf } from '../../core/errors';
import type { Ask } from '../../model/model';
import { nameTopic } from '../../model/topic';
import { topicKeys } from '../../store/tables/documents';
import { getRow } from '../../store/tables/rows';
import type { Recorder } from '../history/recorder';
import type { Part } from './document-part';
import type { Soul } from '../session';

const KEYS_SHOWN = 100;

/** How a text's document is named, once all that needs a model is known. */
export type Naming =
  | { strategy: 'explicit'; id: string }
  | { strategy: 'session'; session: string }
  | { strategy: 'date' }
  | { strategy: 'topic'; key: string };

interface Text {
  content: string;
  session?: string;
}

/** Falls back to the date, and says so, when a strategy lacks what it needs. */
export async function namingFor(
  soul: Soul,
  strategy: Strategy,
  { content, session }: Text,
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
  const cached = soul.read(scope, (db) => getRow(db, 'topics', [digestOf(content)]));
  if (cached) return { strategy, key: cached.key };
  if (!ask) return byDate('no model is turned on');
  const existing = soul.read(scope, (db) => topicKeys(db, KEYS_SHOWN));
  try {
    return { strategy, key: await nameTopic(ask, content, existing) };
  } catch (error) {
    return byDate(`the model failed: ${messageOf(error)}`);
  }
}

/** The part that a text replaces or adds to. A session's start and a text's topic are noted at first sight. */
export function partFor(recorder: Recorder, naming: Naming, { content, session }: Text): Part {
  const bank = recorder.soul.project()?.id ?? 'general';
  const start = session ? firstSeen(recorder, session) : recorder.now;
  const own = session ? { name: `session:${session}`, spansDocuments: true } : { name: `text:${digestOf(content)}` };
  switch (naming.strategy) {
    case 'explicit':
      return { document: naming.id };
    case 'session':
      return { ...own, document: `${naming.session}-${start.replace(/[-:]|\.\d+/g, '')}` };
    case 'date':
      return { ...own, document: `${bank}-${localDate(new Date(start))}` };
    case 'topic': {
      const topic = {
        digest: digestOf(content),
        key: naming.key,
        document: `${bank}-${digestOf(naming.key).slice(0, 12)}`,
      };
      const cached = getRow(recorder.db, 'topics', [topic.digest]);
      if (!cached) recorder.tx.put('topics', topic);
      return { ...own, document: (cached ?? topic).document };
    }
  }
}

function firstSeen({ db, tx, now }: Recorder, id: string): string {
  const known = getRow(db, 'sessions', [id]);
  if (!known) tx.put('sessions', { id, firstSeen: now });
  return known?.firstSeen ?? now;
}

function localDate(time: Date): string {
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
