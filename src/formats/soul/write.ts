import { strToU8, zipSync } from 'fflate';
import { MEMORY_TYPES } from '../../core/memory';
import type { WholeMemory } from '../reading';
import { localOf } from '../times';

/** A fixed time on the files keeps two exports of the same memories the same, byte for byte. */
const FILE_TIME = new Date(2000, 0, 1);

/** A .soul archive. soul-protocol knows active and superseded entries, and no deleted ones. */
export function writeSoul(name: string, memories: readonly WholeMemory[]): Uint8Array {
  const files: Record<string, Uint8Array> = { 'soul.json': json({ identity: { name } }) };
  for (const type of MEMORY_TYPES) {
    const ofType = memories.filter((memory) => memory.type === type);
    files[`memory/${type}.json`] = json(ofType.map(entryOf));
  }
  return zipSync(files, { mtime: FILE_TIME });
}

function entryOf(memory: WholeMemory): object {
  const superseded = memory.status === 'superseded';
  return {
    id: memory.id,
    type: memory.type,
    // soul-protocol has no place for a heading or paths, without which a rule may not say what it is about.
    content: [memory.paths.length > 0 && `In ${memory.paths.join(', ')}`, memory.heading, memory.content]
      .filter(Boolean)
      .join(': '),
    importance: memory.importance,
    emotion: memory.emotion,
    domain: memory.domain,
    entities: memory.decision?.entities ?? [],
    // soul-protocol compares this with a local time, and fails on one that has an offset.
    created_at: localOf(memory.createdAt),
    // It hides an entry by this field alone, and itself writes "new" where it knows no successor.
    superseded_by: superseded ? (memory.supersededBy ?? 'new') : null,
    superseded,
    ...(memory.private && { visibility: 'private' }),
  };
}

function json(value: unknown): Uint8Array {
  return strToU8(JSON.stringify(value, null, 2));
}
