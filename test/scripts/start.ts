// `npm start [-- <folder>]`: VS Code with this checkout's Soul loaded, on the desktop or else in a browser.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { serve } from '../support/editor/code-server';
import { CACHE, findEditorToUse, type DesktopEditor, type ServerEditor } from '../support/editor/find';
import { installExtension, prepareProfile } from '../support/editor/profile';
import { OUT, ROOT, packageExtension } from '../support/editor/project';

const folder = path.resolve(process.env.INIT_CWD ?? ROOT, process.argv[2] ?? '.');

function openOnDesktop({ executable }: DesktopEditor) {
  const args = ['--new-window', `--extensionDevelopmentPath=${ROOT}`, folder];
  // Started from VS Code's own terminal, this variable would turn the editor into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = executable.endsWith('.cmd')
    ? spawn([executable, ...args].map((arg) => `"${arg}"`).join(' '), { env, shell: true, stdio: 'inherit' })
    : spawn(executable, args, { env, stdio: 'inherit' });
  child.on('exit', (code) => (process.exitCode = code ?? 1));
}

async function serveInBrowser(editor: ServerEditor) {
  // The profile is kept between runs, because project memories live in its workspace storage.
  const profile = prepareProfile(path.join(CACHE, 'start'), {});
  installExtension(editor, profile, packageExtension(path.join(OUT, 'start.vsix')));
  const password = randomBytes(12).toString('hex');
  const server = await serve(editor, profile, { port: Number(process.env.PORT ?? 0), password });
  console.log(`\nSoul is running in VS Code for the browser. Ctrl+C stops it.\n`);
  console.log(`  Address:  ${server.url}?folder=${encodeURIComponent(folder)}`);
  console.log(`  Password: ${password}\n`);
}

findEditorToUse()
  .then((editor) => (editor.kind === 'desktop' ? openOnDesktop(editor) : serveInBrowser(editor)))
  .catch((error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
