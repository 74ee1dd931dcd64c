import * as fs from 'node:fs';
import { isAbsolute, parse, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import * as z from 'zod';
import { isUserHome, openSoul, type Soul, type SoulOptions } from '../app/session';
import { messageOf } from '../core/errors';
import { cleanText, LIMITS } from '../core/inputs';
import { redact } from '../core/secrets';

const ANSWER_MS = 5_000;
const NO_PROJECT =
  'Soul was started outside any project and the client named none, so it has only the general memories. ' +
  'The user can put the project\'s path after "mcp" in the server\'s arguments.';

/** The SDK's own schema refuses the whole answer if one root is a bare path, as Cursor's are. */
const rootsResult = z.object({ roots: z.array(z.object({ uri: z.string() })) });

export interface Session {
  soul: Soul;
  /** Set when there should be a project, and none was found. */
  notice: string | null;
}

export interface SessionOptions extends Pick<SoulOptions, 'folder' | 'env' | 'warn'> {
  /** No path was given, so the client's root comes before `folder`. */
  followsRoots: boolean;
}

/** The session on the project that the client works in. It opens at the first call, when the client can be asked. */
export class Sessions {
  private opening: Promise<Session> | undefined;
  private soul: Soul | undefined;

  constructor(
    private readonly server: Server,
    private readonly options: SessionOptions,
  ) {}

  current(): Promise<Session> {
    return (this.opening ??= this.open());
  }

  askAgain(): void {
    this.opening = undefined;
  }

  rest(): void {
    this.soul?.rest();
  }

  private async open(): Promise<Session> {
    const { followsRoots, warn } = this.options;
    const folder = await this.folder();
    const isAstray = followsRoots && folder !== null && (isUserHome(folder) || folder === parse(folder).root);
    if (isAstray) warn?.(NO_PROJECT);
    return { soul: await this.soulOf(isAstray ? null : folder), notice: isAstray ? NO_PROJECT : null };
  }

  private async soulOf(folder: string | null): Promise<Soul> {
    const { env, warn } = this.options;
    if (this.soul?.options.folder === folder) return this.soul;
    const soul = await openSoul({ folder, origin: 'agent', env, warn });
    const client = cleanText(this.server.getClientVersion()?.name.slice(0, LIMITS.query) ?? '');
    soul.actor.client = redact(client).text.slice(0, LIMITS.name).toWellFormed() || null;
    this.soul?.rest();
    this.soul?.close();
    return (this.soul = soul);
  }

  private async folder(): Promise<string | null> {
    const { folder, followsRoots, warn } = this.options;
    try {
      return followsRoots && folder !== null ? await clientFolder(this.server, folder) : folder;
    } catch (error) {
      warn?.(`The client did not name its folder, so ${folder} is used. ${messageOf(error)}`);
      return folder;
    }
  }
}

/** The folder that the client works in, if it offers one. Of several, that which holds `current`, else the first. */
async function clientFolder(server: Server, current: string): Promise<string> {
  if (!server.getClientCapabilities()?.roots) return current;
  const { roots } = await server.request({ method: 'roots/list' }, rootsResult, { timeout: ANSWER_MS });
  const folders = roots.flatMap(({ uri }) => folderOf(uri) ?? []);
  return folders.find((folder) => `${current}${sep}`.startsWith(`${folder}${sep}`)) ?? folders[0] ?? current;
}

function folderOf(uri: string): string | undefined {
  try {
    const path = fs.realpathSync.native(isAbsolute(uri) ? uri : fileURLToPath(uri));
    return fs.statSync(path).isDirectory() ? path : undefined;
  } catch {
    // A root may be on another machine, or gone.
    return undefined;
  }
}
