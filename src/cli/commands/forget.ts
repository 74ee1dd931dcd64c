import { usage } from '../arguments';
import type { Call, CommandSpec } from '../command';
import { oneLine } from '../show';

export const forget: CommandSpec = {
  name: 'forget',
  group: 'Change',
  summary: 'Delete a memory, reversibly unless you purge it',
  operand: { name: 'id', kind: 'word' },
  options: [
    { flags: '--purge', help: 'erase it from every file, backups included, for good' },
    { flags: '-y, --yes', help: 'purge without asking' },
  ],
  examples: ['soul forget 3fa9', 'soul forget 3fa9 --purge --yes'],
  async run(call) {
    if (call.options.purge) return purge(call);
    const app = await import('../../app/edit/forget');
    const { memories, changeId } = app.forget(call.soul, { ids: [call.operand] });
    const { id, content } = memories[0]!;
    call.out.result({ ok: true, id, changeId }, () => [
      `${changeId ? 'Deleted' : 'Already deleted'} ${id} "${oneLine(content)}"`,
    ]);
    call.out.note(`To bring it back: soul restore ${id}`);
    return 0;
  },
};

async function purge(call: Call): Promise<number> {
  const { soul, operand: id, options, out } = call;
  if (!options.yes && !(await isConfirmed(call))) {
    out.error('Nothing was purged.');
    return 1;
  }
  const app = await import('../../app/edit/purge');
  const result = app.purge(soul, { id });
  out.result({ ok: true, ...result }, ({ ids, deletedFiles }) => [
    `Purged ${ids.join(', ')}`,
    ...deletedFiles.map((file) => `  deleted ${file}, a damaged file that held it`),
  ]);
  if (result.quotedBy.length > 0) out.warn(app.quotedWarning(result.quotedBy));
  return 0;
}

async function isConfirmed({ soul, operand: id, out, terminal }: Call): Promise<boolean> {
  if (!terminal.stdin.isTTY) throw usage('A purge cannot be undone, so away from a terminal it needs --yes.');
  const { getMemory } = await import('../../app/catalog/present');
  const { createInterface } = await import('node:readline');
  const memory = getMemory(soul, { id });
  out.warn(`${memory.id} "${oneLine(memory.content)}"`);
  const prompt = createInterface({ input: terminal.stdin, output: terminal.stderr });
  const answer = await new Promise<string>((resolve) => {
    prompt.on('close', () => resolve(''));
    prompt.question('Erase it, its edits and what was merged into it, for good? [y/N] ', resolve);
  });
  prompt.close();
  return /^y(es)?$/i.test(answer.trim());
}
