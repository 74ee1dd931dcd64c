// An editor's user data and extensions, kept apart from those of the person who runs it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import type { Editor } from './find';
import { ROOT } from './project';

export interface Profile {
  root: string;
  env: NodeJS.ProcessEnv;
}

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'remote.autoForwardPorts': false,
};

const FOR_TESTS = {
  ...QUIET,
  'typescript.disableAutomaticTypeAcquisition': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'update.mode': 'none',
  'git.openRepositoryInParentFolders': 'never',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'files.autoSave': 'off',
  'workbench.colorTheme': process.env.SOUL_TEST_THEME,
  // A test can only read and click what is drawn in the page.
  'terminal.integrated.gpuAcceleration': 'off',
  'window.titleBarStyle': 'custom',
  'window.menuStyle': 'custom',
  'window.dialogStyle': 'custom',
  'files.simpleDialog.enable': true,
  'workbench.reduceMotion': 'on',
};

const settingsFile = (root: string) => path.join(root, 'data', 'User', 'settings.json');

export function prepareProfile(root: string, env: NodeJS.ProcessEnv): Profile {
  fs.mkdirSync(path.dirname(settingsFile(root)), { recursive: true });
  fs.mkdirSync(path.join(root, 'extensions'), { recursive: true });
  if (!fs.existsSync(settingsFile(root))) fs.writeFileSync(settingsFile(root), JSON.stringify(QUIET, null, 2));
  // Run from an editor's terminal, these would hand the work to that editor, or turn Electron into plain Node.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VSCODE_|ELECTRON_|CODE_SERVER_|SOUL_WORKSPACE_STORAGE$|(HASHED_)?PASSWORD$|PORT$)/.test(name),
  );
  return { root, env: { ...Object.fromEntries(inherited), ...env } };
}

/** A throwaway profile with its own home, its own SOUL_HOME, and the fake language model installed. */
export function createTestProfile(): Profile {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'soul-')));
  const env = {
    HOME: path.join(root, 'home'),
    SOUL_HOME: path.join(root, 'soul-home'),
    SOUL_MEANING: 'off',
    SOUL_TEST_MODEL: path.join(root, 'model'),
    SOUL_TEST_ROOT: ROOT,
    EXTENSIONS_GALLERY: '{}',
  };
  for (const folder of [env.HOME, env.SOUL_TEST_MODEL]) fs.mkdirSync(folder);
  const profile = prepareProfile(root, env);
  writeUserSettings(profile, {});
  fs.cpSync(path.join(__dirname, 'fake-model'), path.join(root, 'extensions', 'fake-model'), { recursive: true });
  return profile;
}

export function writeUserSettings({ root }: Profile, settings: object) {
  fs.writeFileSync(settingsFile(root), JSON.stringify({ ...FOR_TESTS, ...settings }, null, 2));
}

export function removeProfile({ root }: Profile) {
  fs.rmSync(root, { recursive: true, force: true, maxRetries: 10 });
}

export function profileArgs(kind: Editor['kind'], { root }: Profile) {
  const folders = [`--user-data-dir=${path.join(root, 'data')}`, `--extensions-dir=${path.join(root, 'extensions')}`];
  const own =
    kind === 'server'
      ? [`--config=${path.join(root, 'code-server.yaml')}`, '--disable-update-check']
      : ['--use-inmemory-secretstorage'];
  return [...folders, '--disable-telemetry', ...own];
}

export function installExtension(editor: Editor, profile: Profile, vsix: string) {
  const args = [...profileArgs(editor.kind, profile), '--install-extension', vsix, '--force'];
  const options = { env: profile.env, stdio: 'pipe' } as const;
  if (editor.kind === 'server') return void execFileSync(editor.command, [...editor.args, ...args], options);
  const cli = resolveCliPathFromVSCodeExecutablePath(editor.executable);
  // On Windows the command line is a batch file, which only a shell runs.
  const shell = process.platform === 'win32';
  const quote = (arg: string) => (shell ? `"${arg}"` : arg);
  execFileSync(quote(cli), args.map(quote), { ...options, shell });
}
