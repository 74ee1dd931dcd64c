import { resolve } from 'node:path';
import type { RetainResult } from '../../app/capture/retain';
import { DOMAIN_OPTION, type Call, type CommandSpec } from '../command';
import { styled, type Line } from '../output';
import { counted, DRY_RUN, factLines, oneLine, redactionLines, retirementLines } from '../show';

export const retain: CommandSpec = {
  name: 'retain',
  group: 'Store',
  summary: 'Find the facts in a conversation or document, however often it is sent',
  operand: { name: 'text', kind: 'text', unless: ['file'] },
  options: [
    { flags: '--file <file>', help: 'read a text, or a transcript of Claude Code, Codex or Gemini CLI' },
    { flags: '--session <id>', help: 'the conversation that the text belongs to' },
    { flags: '--document-id <id>', help: 'a document of your own naming, which the text replaces' },
    { flags: '--strategy <strategy>', help: 'one document for each session, date or topic' },
    { flags: '--update-mode <mode>', help: 'append, or replace (the default with --document-id)' },
    { flags: '--dry-run', help: 'say what would happen, and write nothing' },
    DOMAIN_OPTION,
  ],
  examples: [
    'soul retain --dry-run --file "$TRANSCRIPT_PATH"',
    'soul retain --document-id notes.md --file notes.md',
    'soul retain "By the way, we deploy on Tuesdays"',
  ],
  isHeavy: () => true,
  async run(call) {
    const { soul, options, out } = call;
    const app = await import('../../app/capture/retain');
    const input = {
      content: call.operand ?? (await fileText(call)),
      session: options.session,
      document_id: options.documentId,
      document_id_strategy: options.strategy,
      update_mode: options.updateMode,
      domain: options.domain,
    };
    const result = await app.retain(soul, input, {
      dryRun: options.dryRun === true,
      file: typeof options.file === 'string' ? resolve(call.terminal.cwd(), options.file) : undefined,
      onProgress: out.progress('Retained'),
    });
    for (const warning of result.warnings) out.warn(warning);
    out.result(result, retainLines);
    if (options.dryRun) out.note(DRY_RUN);
  },
};

async function fileText({ options, terminal }: Call): Promise<string> {
  const file = String(options.file);
  const { readText, readTextFile } = await import('../../app/transfer/read-text');
  const { TRANSCRIPT_BYTES } = await import('../../core/capture/inputs');
  return file === '-'
    ? readText(terminal.stdin, 'Standard input', TRANSCRIPT_BYTES)
    : readTextFile(resolve(terminal.cwd(), file), TRANSCRIPT_BYTES);
}

function retainLines(result: RetainResult): Line[] {
  const { documentId, strategy, updateMode, results, unchanged, redacted } = result;
  const found = [results.length > 0 && counted(results.length, 'fact'), unchanged > 0 && `${unchanged} unchanged`];
  return [
    [
      `Retained in ${oneLine(documentId, 300)}: ${found.filter(Boolean).join(', ') || 'no lasting facts found'}`,
      styled('dim', `  (${strategy}, ${updateMode})`),
    ],
    ...results.flatMap(factLines),
    ...retirementLines(result),
    ...redactionLines(redacted),
  ];
}
