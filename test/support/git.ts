import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/** A real repository in a folder, whatever this machine's own git settings are. */
export function repositoryIn(folder: string) {
  const env = { PATH: process.env.PATH, SYSTEMROOT: process.env.SYSTEMROOT, GIT_CONFIG_NOSYSTEM: '1' };
  const who = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com'];
  const git = (...args: string[]) =>
    execFileSync('git', [...who, ...args], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  /** Null deletes a file. */
  function write(files: Record<string, string | Buffer | null>) {
    for (const [name, text] of Object.entries(files)) {
      const file = path.join(folder, name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (text === null) fs.rmSync(file, { recursive: true });
      else fs.writeFileSync(file, text);
    }
  }
  function commit(files: Parameters<typeof write>[0] = {}) {
    write(files);
    git('add', '-A');
    git('commit', '-q', '--allow-empty', '-m', 'Work');
    return git('rev-parse', 'HEAD');
  }
  git('init', '-q', '-b', 'main', '--template=');
  return { git, write, commit };
}
