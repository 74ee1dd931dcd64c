// The agents' programs that Soul knows. Set-up, the hook, the doctor and the printed snippets all read this one table.
import { oneOf } from '../../core/inputs';

/** When a hook runs. `compaction` is for a client that does not start the conversation anew after one. */
export type Moment = 'start' | 'prompt' | 'file' | 'compaction';

export interface HookEntry {
  event: string;
  matcher?: string;
}

export interface Client {
  name: string;
  /** Files and folders that show that a project is used with it. Every path here is from the project's root. */
  signs: string[];
  server: {
    file: string;
    key: string;
    fields?: { type: 'stdio' };
    /** The name that it gives a server, if it shows its model a structured result in place of the reply's text. */
    hidesTextAs?: RegExp;
  };
  hooks: {
    file: string;
    /** Whether an event lists groups of commands, each with a matcher, or the commands themselves. */
    isGrouped: boolean;
    events: Partial<Record<Moment, HookEntry>>;
    /** What a command's entry holds beside it, and what the file holds beside its hooks. */
    fields: Record<string, unknown>;
    header?: Record<string, unknown>;
    /** It takes a command that is missing for a refusal of the prompt. */
    blocksOnFailure?: boolean;
    windowsShell: 'bash' | 'powershell';
    reply: (text: string, event: string) => object;
    /** In bytes. Past it the client shows its model only a preview. */
    limit: number;
  };
  /** What set-up cannot do for the user. */
  todo: string;
}

const STDIO = { type: 'stdio' } as const;
const COMMAND = { type: 'command', timeout: 10 };
const START = { event: 'SessionStart' };
const PROMPT = { event: 'UserPromptSubmit' };
/** Claude Code's. The clients that state none get it too. */
const LIMIT = 10_000;

const hookSpecific = (additionalContext: string, hookEventName: string): object => ({
  hookSpecificOutput: { hookEventName, additionalContext },
});

const TABLE = {
  claude: {
    name: 'Claude Code',
    signs: ['.claude', 'CLAUDE.md', 'CLAUDE.local.md', '.mcp.json'],
    server: { file: '.mcp.json', key: 'mcpServers', fields: STDIO, hidesTextAs: /^claude-code/ },
    hooks: {
      file: '.claude/settings.local.json',
      isGrouped: true,
      events: {
        start: START,
        prompt: PROMPT,
        file: { event: 'PostToolUse', matcher: 'Read|Edit|MultiEdit|Write|NotebookEdit' },
      },
      fields: COMMAND,
      windowsShell: 'bash',
      reply: hookSpecific,
      limit: LIMIT,
    },
    todo: 'Start Claude Code anew, and approve the server "soul" when it asks.',
  },
  codex: {
    name: 'Codex',
    signs: ['.codex', 'AGENTS.override.md'],
    server: { file: '.codex/config.toml', key: 'mcp_servers', hidesTextAs: /^codex-mcp-client/ },
    hooks: {
      file: '.codex/hooks.json',
      isGrouped: true,
      // It reads files through its shell.
      events: { start: START, prompt: PROMPT, file: { event: 'PostToolUse', matcher: 'Bash|apply_patch|Edit|Write' } },
      fields: COMMAND,
      windowsShell: 'powershell',
      reply: hookSpecific,
      // 2,500 tokens, of three bytes each where ids are many.
      limit: 7_500,
    },
    todo: "Start Codex anew, trust the project, and trust Soul's hooks in /hooks. It skips them until you do.",
  },
  gemini: {
    name: 'Gemini CLI',
    signs: ['.gemini', 'GEMINI.md'],
    server: { file: '.gemini/settings.json', key: 'mcpServers' },
    hooks: {
      file: '.gemini/settings.json',
      isGrouped: true,
      events: {
        start: START,
        prompt: { event: 'BeforeAgent' },
        file: { event: 'AfterTool', matcher: '^(read_file|write_file|replace)$' },
        // It announces an automatic compaction before every turn, whether or not one follows.
        compaction: { event: 'PreCompress', matcher: 'manual' },
      },
      fields: { type: 'command', timeout: 10_000 },
      blocksOnFailure: true,
      windowsShell: 'powershell',
      reply: hookSpecific,
      limit: LIMIT,
    },
    todo: 'Start Gemini CLI anew, and trust the folder. It warns once of the new hooks.',
  },
  cursor: {
    name: 'Cursor',
    signs: ['.cursor', '.cursorrules'],
    server: { file: '.cursor/mcp.json', key: 'mcpServers', fields: STDIO },
    hooks: {
      file: '.cursor/hooks.json',
      isGrouped: false,
      // Its prompt hook can add nothing to the conversation.
      events: {
        start: { event: 'sessionStart' },
        file: { event: 'postToolUse', matcher: 'Read|Write' },
        compaction: { event: 'preCompact' },
      },
      fields: { timeout: 10 },
      header: { version: 1 },
      windowsShell: 'powershell',
      reply: (text) => ({ additional_context: text }),
      limit: LIMIT,
    },
    todo: 'Turn the server "soul" on in Cursor\'s MCP settings.',
  },
  vscode: {
    name: 'VS Code',
    signs: ['.github/copilot-instructions.md', '.github/instructions', '.github/hooks', '.vscode/mcp.json'],
    server: {
      file: '.vscode/mcp.json',
      key: 'servers',
      fields: STDIO,
      hidesTextAs: /^(Visual Studio Code|Code - OSS|VSCodium|code-server)/,
    },
    hooks: {
      file: '.github/hooks/soul.json',
      isGrouped: false,
      events: { start: START, prompt: PROMPT, file: { event: 'PostToolUse' }, compaction: { event: 'PreCompact' } },
      fields: COMMAND,
      windowsShell: 'powershell',
      reply: hookSpecific,
      limit: LIMIT,
    },
    todo: 'Trust the workspace, and start a new chat. Hooks are a preview in VS Code, and a policy may turn them off.',
  },
} satisfies Record<string, Client>;

export type ClientId = keyof typeof TABLE;
export const CLIENTS: Record<ClientId, Client> = TABLE;
export const CLIENT_IDS = Object.keys(TABLE) as ClientId[];
export const clientId = oneOf(CLIENT_IDS);
