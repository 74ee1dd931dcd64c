import * as vscode from 'vscode';
import { version } from '../../../package.json';
import { clientConfig } from '../../app/agents/client-config';
import { CLIENTS } from '../../app/agents/clients';
import type { Extension } from '../extension';
import { notify } from '../notify';
import { choose } from '../pick';
import { projectFolders } from '../sessions';

const SETTING = 'soul.mcp.enabled';

/** What follows the program on the server's command line. */
const serverArgs = (folder: string | null): string[] => ['mcp', folder ?? '--general-only'];

/** A fork of the editor may lack the API, whatever its version says. */
export function canOfferServer(): boolean {
  return Boolean((vscode.lm as Partial<typeof vscode.lm> | undefined)?.registerMcpServerDefinitionProvider);
}

/** Offers the editor's own agents a server for each folder of a trusted workspace. */
export function registerMcpServer({ context, own }: Extension): void {
  if (!canOfferServer()) return;

  function server(label: string, folder: string | null): vscode.McpStdioServerDefinition {
    const args = [context.asAbsolutePath('dist/cli.js'), ...serverArgs(folder)];
    const env = { ELECTRON_RUN_AS_NODE: '1', SOUL_WORKSPACE_STORAGE: context.storageUri?.fsPath ?? '' };
    return new vscode.McpStdioServerDefinition(label, process.execPath, args, env, version);
  }

  function provideMcpServerDefinitions(): vscode.McpStdioServerDefinition[] {
    if (!vscode.workspace.isTrusted || !vscode.workspace.getConfiguration().get(SETTING)) return [];
    const folders = projectFolders();
    if (folders.length <= 1) return [server('Soul', folders[0]?.uri.fsPath ?? null)];
    return folders.map(({ name, uri }) => server(`Soul ${name}`, uri.fsPath));
  }

  const changed = new vscode.EventEmitter<void>();
  own(
    changed,
    vscode.lm.registerMcpServerDefinitionProvider('soul', {
      provideMcpServerDefinitions,
      onDidChangeMcpServerDefinitions: changed.event,
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SETTING) && changed.fire()),
  );
}

export function registerMcpConfiguration({ command, launcher, sessions }: Extension): void {
  command('soul.copyMcpConfiguration', async (given) => {
    const choices = Object.entries(CLIENTS).map(([value, { name, server }]) => ({
      value,
      label: name,
      description: server.file,
    }));
    const placeholder = "For which client? Most others take Cursor's format";
    const client =
      typeof given === 'string' ? given : await choose('Soul: Copy MCP Configuration', choices, { placeholder });
    if (!client) return;
    const soul = await sessions.current();
    const { name, file, snippet } = clientConfig(soul, { client }, [
      await launcher,
      ...serverArgs(soul.options.folder),
    ]);
    await vscode.env.clipboard.writeText(snippet);
    notify(
      `Copied for ${name}. Paste it into ${file} in the project. Its paths are this machine's, so do not commit it.`,
    );
  });
}
