// What a test in test/editor/ui/ imports. The .vsix is installed once, for every file.
import fs from 'node:fs';
import path from 'node:path';
import { fakeModel } from './fake-model-control';
import { findEditorToTest, type Editor } from './find';
import { createFolder, writeFiles, type Files } from './folder';
import { launch, type RunningEditor } from './launch';
import { soulJson } from './outside';
import { createTestProfile, installExtension, removeProfile, writeUserSettings, type Profile } from './profile';
import { OUT } from './project';
import { Workbench } from './workbench';

export { eventually } from './eventually';

export interface WindowOptions {
  /** With the local models, which the other windows go without. */
  meaning?: boolean;
  /** The folder's name, and so the project's. */
  name?: string;
  files?: Files;
  settings?: object;
  /** Open the editor on no folder, or on a workspace of these folders (the first is `folder`). */
  folders?: string[];
  /** Let the editor ask whether the folder is trusted. The test answers, then calls `showSidebar`. */
  askForTrust?: boolean;
  /** Runs before the window opens. */
  prepare?: (ui: Journey) => unknown;
}

let installed: { editor: Editor; profile: Profile } | undefined;

async function install() {
  if (installed) return installed;
  const vsix = process.env.SOUL_TEST_VSIX;
  if (!vsix) throw new Error('Journeys need the packaged extension. Run them with: npm test -- <file>');
  installed = { editor: await findEditorToTest(), profile: createTestProfile() };
  installExtension(installed.editor, installed.profile, vsix);
  return installed;
}

export function uninstall() {
  if (installed) removeProfile(installed.profile);
}

/** A window, with the folder and the stores behind it. */
export class Journey extends Workbench {
  profile!: Profile;
  folder!: string;
  folders: string[] = [];
  private target: string | undefined;
  private running: RunningEditor | undefined;

  constructor(private readonly options: WindowOptions) {
    super();
  }

  get model() {
    return fakeModel(this.profile.env.SOUL_TEST_MODEL!);
  }

  /** Runs the built `soul` command with `--json` in the window's folder, as an outside process. */
  soul(...args: string[]) {
    return soulJson(this.folder, this.profile.env, args);
  }

  /** Stores facts from outside in one process. Each is a text, or the fields of an observe. */
  seed(facts: (string | object)[]) {
    const lines = facts.map((fact) => JSON.stringify(typeof fact === 'string' ? { content: fact } : fact));
    const file = path.join(this.profile.root, 'seed.jsonl');
    fs.writeFileSync(file, lines.join('\n'));
    return this.soul('observe', '--batch', file);
  }

  write(files: Files) {
    writeFiles(this.folder, files);
  }

  async open() {
    const { name = 'project', folders = [name], files, settings = {}, prepare } = this.options;
    const { root, env } = (await install()).profile;
    this.profile = { root, env: { ...env, SOUL_HOME: createFolder({ root }, 'soul-home') } };
    if (this.options.meaning) delete this.profile.env.SOUL_MEANING;
    this.folders = folders.map((each) => createFolder(this.profile, each, files));
    this.folder = this.folders[0] ?? createFolder(this.profile, name);
    this.target = this.folders.length > 1 ? this.workspaceFile() : this.folders[0];
    writeUserSettings(this.profile, settings);
    await prepare?.(this);
    await this.load(this, this.target);
  }

  /** Another window on the same folders. The caller closes its page. */
  async openSecondWindow() {
    const second = new Workbench();
    // The desktop editor never shows one folder twice, but it does show a workspace that holds the folder.
    await this.load(second, this.workspaceFile());
    return second;
  }

  /** Ends the editor abruptly, and starts it again on the same folder, with other settings if they are given. */
  async restart(settings?: object) {
    await this.close();
    if (settings) writeUserSettings(this.profile, settings);
    await this.load(this, this.target);
  }

  async close() {
    await this.running?.stop();
    this.running = undefined;
  }

  /** Saves out/screenshots/<name>.png. */
  async screenshot(name: string) {
    await this.page.screenshot({ path: path.join(OUT, 'screenshots', `${name.replace(/\W+/g, '-')}.png`) });
  }

  private async load(window: Workbench, target: string | undefined) {
    const trustAll = !this.options.askForTrust;
    this.running ??= await launch((await install()).editor, this.profile, trustAll);
    const page = await this.running.open(target);
    page.on('dialog', (dialog) => void (window.heedsWarnings ? dialog.dismiss() : dialog.accept()));
    await window.attach(page, { sidebar: trustAll });
  }

  private workspaceFile() {
    const text = JSON.stringify({ folders: this.folders.map((folder) => ({ path: folder })) });
    return path.join(createFolder(this.profile, 'workspace', { 'all.code-workspace': text }), 'all.code-workspace');
  }
}

/** Gives the enclosing `describe` one window, on a new project and a new SOUL_HOME. */
export function useWindow(options: WindowOptions = {}) {
  const ui = new Journey(options);
  before('open a window', async function () {
    this.timeout(600_000);
    await ui.open().catch(async (error) => {
      if (ui.page) await ui.screenshot(`failed to open ${this.test?.parent?.title}`);
      throw error;
    });
  });
  afterEach('tidy the window', async function () {
    if (this.currentTest?.state === 'failed') await ui.screenshot(`failed ${this.currentTest.title}`);
    await ui.dismissAll();
  });
  after('close the window', () => ui.close());
  return ui;
}
