import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readText } from '../files';

// Git's files are read directly: it may not be installed, and starting it would cost more than a whole write.

export interface Repository {
  /** The git directory that all of the repository's worktrees share. */
  gitDir: string;
  /** The main worktree. */
  mainRoot: string;
}

/** The repository whose worktree starts exactly at this folder. */
export function repositoryAt(folder: string): Repository | null {
  const dotGit = join(folder, '.git');
  const stats = fs.statSync(dotGit, { throwIfNoEntry: false });
  if (!stats) return null;
  if (stats.isDirectory()) return { gitDir: dotGit, mainRoot: folder };

  // In a linked worktree or a submodule, `.git` is a file that points to the real directory.
  const pointer = /^gitdir:(.+)/.exec(readText(dotGit) ?? '')?.[1]?.trim();
  if (!pointer || !fs.existsSync(resolve(folder, pointer))) return null;
  const ownDir = resolve(folder, pointer);
  const common = readText(join(ownDir, 'commondir'))?.trim();
  if (!common) return { gitDir: ownDir, mainRoot: folder };
  const gitDir = resolve(ownDir, common);
  return { gitDir, mainRoot: basename(gitDir) === '.git' ? dirname(gitDir) : gitDir };
}

export function originOf({ gitDir, mainRoot }: Repository): string | null {
  let inOrigin = false;
  for (const line of (readText(join(gitDir, 'config')) ?? '').split('\n').map((text) => text.trim())) {
    if (line.startsWith('[')) inOrigin = /^\[remote\s+"origin"\]/i.test(line);
    const url = inOrigin && /^url\s*=\s*"?(.+?)"?$/i.exec(line)?.[1];
    if (url) return normalizeRemote(url.replaceAll('\\\\', '\\'), mainRoot);
  }
  return null;
}

/** One spelling for a remote, without scheme, credentials or port: `git@host:a/b.git` is `host/a/b`. */
export function normalizeRemote(url: string, base: string): string {
  const network = /^(?!file:)[a-z][\w+.-]*:\/\/(?:.*@)?([^/@]+?)(?::\d*)?(\/[^?#]*)/i.exec(url);
  // A single letter before the colon is a Windows drive.
  const scpLike = /^(?:[^/\\]*@)?([^/\\:]{2,}):(?!\/\/)(.+)/.exec(url);
  const [, host, path] = network ?? scpLike ?? [];
  const trimmed = (text: string): string => text.replace(/[\\/]?\.git[\\/]*$|[\\/]+$/i, '');
  if (host && path) return `${host}/${trimmed(path).replace(/^\/+/, '')}`.toLowerCase();
  return trimmed(resolve(base, url.replace(/^\w+:\/\/(?:[^/]*@)?/, '')));
}
