// Real processes that write until they are killed, and the writes that Soul has acknowledged to them.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import type { Sandbox } from './soul';

export function writersIn(box: Sandbox, env: NodeJS.ProcessEnv = {}) {
  const script = path.join(box.root, 'writer.js');
  buildSync({
    entryPoints: [path.join(__dirname, 'writer.ts')],
    outfile: script,
    bundle: true,
    mainFields: ['module', 'main'],
    platform: 'node',
  });
  fs.copyFileSync(require.resolve('sql.js/dist/sql-wasm.wasm'), path.join(box.root, 'sql-wasm.wasm'));
  const notes = path.join(box.root, 'acknowledged');
  fs.writeFileSync(notes, '');
  let born = 0;
  const writers = {
    errors: '',
    acknowledged: (): string[] => fs.readFileSync(notes, 'utf8').match(/^write .*(?=\.$)/gm) ?? [],
    start(habit: string) {
      const name = `w${++born}`;
      const child = spawn(process.execPath, ['--liftoff-only', script, box.folder, name, notes, habit], {
        env: { ...box.env, ...env },
      });
      child.stderr.on('data', (text) => (writers.errors += text));
      return { name, child };
    },
    kill: (child: ChildProcess) => child.exitCode === null && child.kill('SIGKILL') && once(child, 'exit'),
  };
  return writers;
}
