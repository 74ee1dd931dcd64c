import { resolve } from 'node:path';
import { EXPORT_FORMATS } from '../../core/transfer';
import { usage } from '../arguments';
import { TYPE_OPTION, type Call, type CommandSpec } from '../command';
import { counted } from '../show';

export const exportCommand: CommandSpec = {
  name: 'export',
  group: 'Move in and out',
  summary: "Write the project's memories to a file, or into AGENTS.md",
  options: [
    { flags: '--format <format>', help: `${EXPORT_FORMATS.join(', ')}; by the output's ending, or else jsonl` },
    { flags: '-o, --output <file>', help: 'write to this file, not to standard output' },
    TYPE_OPTION,
    { flags: '--all', help: 'add general and private memories, and the text of deleted ones' },
    { flags: '--into <file>', help: 'keep the shared memories in a marked block of this file, such as AGENTS.md' },
    { flags: '--budget <chars>', help: 'with --into: the most characters in the block (8000)', kind: 'number' },
    { flags: '--force', help: 'overwrite an export, or a block, that holds what this project lacks' },
  ],
  examples: ['soul export -o memories.md', 'soul export --all -o backup.jsonl', 'soul export --into AGENTS.md'],
  isHeavy: () => true,
  async run(call) {
    const { output, into, budget } = call.options;
    if (typeof into === 'string') return intoInstructions(call, into);
    if (budget !== undefined) throw usage('--budget goes with --into.');
    await (typeof output === 'string' && output !== '-' ? toFile(call, output) : toStandardOutput(call));
  },
};

async function intoInstructions({ soul, options, out, terminal }: Call, into: string): Promise<void> {
  if ((options.output ?? options.all) !== undefined || (options.format ?? 'markdown') !== 'markdown') {
    throw usage('--into writes the shared memories as Markdown, so it takes no --output, --all or other --format.');
  }
  const { updateInstructions } = await import('../../app/transfer/instructions');
  const result = updateInstructions(soul, resolve(terminal.cwd(), into), options);
  const held = counted(result.count, 'memory', 'memories');
  const unchanged =
    result.count > 0 ? `${into} is up to date, with ${held}` : `No shared memories to write into ${into}`;
  out.result(result, ({ changed }) => [changed ? `Wrote ${held} into ${into}` : unchanged]);
  if (result.count === 0) out.note('The block holds shared memories only. To share one: soul share <id>');
  if (result.omitted > 0) out.note(`${result.omitted} more did not fit. To make room, raise --budget.`);
}

async function toFile({ soul, options, out, terminal }: Call, output: string): Promise<void> {
  const { exportToFile, leftOutNote } = await import('../../app/transfer/export');
  const result = exportToFile(soul, resolve(terminal.cwd(), output), options);
  out.result(result, ({ count, format }) => [
    `Exported ${counted(count, 'memory', 'memories')} to ${output} (${format})`,
  ]);
  if (result.leftOut > 0) out.note(`${leftOutNote(result.leftOut)} --all adds them.`);
}

async function toStandardOutput({ soul, options, out, terminal: { stdout } }: Call): Promise<void> {
  if (options.format === 'soul' && stdout.isTTY)
    throw usage('A .soul file is a zip archive. Name a file for it with -o.');
  const { exportMemories, leftOutNote } = await import('../../app/transfer/export');
  const { bytes, leftOut } = exportMemories(soul, options);
  stdout.write(bytes);
  if (leftOut > 0) out.note(`${leftOutNote(leftOut)} --all adds them.`);
}
