import * as vscode from 'vscode';
import { getMemory } from '../../app/catalog/present';
import { edit } from '../../app/edit/edit';
import { historyOf } from '../../app/history/history';
import type { Soul } from '../../app/session';
import { SoulError } from '../../core/errors';
import type { Memory } from '../../core/memory';
import { tellOfChange } from '../changes/tell';
import { forNotification } from '../escape';
import type { Extension } from '../extension';
import { run, warn } from '../notify';
import { sideEffects } from '../observe/outcome';
import { closeTabs } from '../tabs';
import { complaint } from '../wording';
import { addressOf, isEditable, SCHEME, type Address } from './address';
import { refTo } from './ref';

export function registerDocuments(extension: Extension): void {
  const files = new MemoryFiles(extension);
  extension.own(
    vscode.workspace.registerFileSystemProvider(SCHEME, files, { isCaseSensitive: true }),
    extension.sessions.onDidChange(() => void files.announceChanges()),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => uri.scheme === SCHEME && files.showAsStored()),
  );
}

interface Opened {
  soul: Soul;
  memory: Memory;
  address: Address;
}

/** Memories as files: saving one edits it. */
class MemoryFiles implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  /** Whether the last save left the memory with another text than was written. */
  private storedOtherwise = false;
  private rereads = 0;

  constructor(private readonly extension: Extension) {}

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { memory, address } = await this.open(uri);
    return {
      type: vscode.FileType.File,
      ctime: Date.parse(memory.createdAt),
      mtime: Date.parse(memory.updatedAt) + this.rereads,
      // The editor asks before it saves over a newer text only if the size differs, which the length may not.
      size: memory.revision,
      permissions:
        isEditable(address) && memory.status === 'active' && !memory.source
          ? undefined
          : vscode.FilePermission.Readonly,
    };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    const { soul, memory, address } = await this.open(uri);
    return Buffer.from(textAt(soul, memory, address));
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const { soul, memory } = await this.open(uri);
    const text = Buffer.from(content).toString();
    this.storedOtherwise = !text.trim();
    // A failed save would keep what was typed, under the editor's long-winded message. Here there is nothing to keep.
    if (this.storedOtherwise) {
      return warn('A memory cannot be blank, so it keeps its text.', {
        'Delete Memory': run('soul.delete', refTo(soul, memory.id)),
      });
    }
    try {
      const result = edit(soul, { id: memory.id, content: text });
      this.storedOtherwise = result.redacted > 0;
      this.extension.log.info(`Edited ${memory.id}`);
      // An edit shows in the views, so it gets a notification only when it did more than was asked.
      if (sideEffects(result)) tellOfChange(soul, 'Edited.', result);
    } catch (error) {
      throw error instanceof SoulError ? new vscode.FileSystemError(forNotification(complaint(error))) : error;
    }
  }

  /** The editor takes a saved file to hold what it wrote, secrets and all, until that file's time moves on. */
  showAsStored(): void {
    if (!this.storedOtherwise) return;
    this.rereads++;
    void this.announceChanges();
  }

  /** Has the editor read again the open memories that it shows unmodified, and closes those that were purged. */
  async announceChanges(): Promise<void> {
    const uris = vscode.workspace.textDocuments.map(({ uri }) => uri).filter(({ scheme }) => scheme === SCHEME);
    this.changed.fire(uris.map((uri) => ({ uri, type: vscode.FileChangeType.Changed })));
    const isGone = (error: unknown): boolean =>
      error instanceof vscode.FileSystemError && error.code === 'FileNotFound';
    for (const uri of uris) {
      if (await this.open(uri).then(() => false, isGone))
        await closeTabs((shown) => shown.toString() === uri.toString());
    }
  }

  private async open(uri: vscode.Uri): Promise<Opened> {
    const address = addressOf(uri);
    if (!address) throw vscode.FileSystemError.FileNotFound(uri);
    const soul = await this.extension.sessions.at(address.folder);
    try {
      return { soul, memory: getMemory(soul, { id: address.memoryId }), address };
    } catch (error) {
      throw error instanceof SoulError && error.code === 'not-found' ? vscode.FileSystemError.FileNotFound(uri) : error;
    }
  }

  watch = (): vscode.Disposable => vscode.Disposable.from();
  readDirectory = (): [] => [];
  createDirectory = (): void => {};
  delete = refuse;
  rename = refuse;
}

function refuse(): never {
  throw vscode.FileSystemError.NoPermissions('Use the Memories view for this.');
}

function textAt(soul: Soul, memory: Memory, { before, after }: Address): string {
  const changeId = before ?? after;
  const step = changeId ? historyOf(soul, { id: memory.id }).find(({ id }) => id === changeId) : undefined;
  const earlier = before && step?.before?.content;
  return typeof earlier === 'string' ? earlier : (step ?? memory).content;
}
