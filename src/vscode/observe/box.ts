import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { forInputBox } from '../escape';
import { complaint } from '../wording';
import { buttonsFor, defaultOptions, describeOptions, type OptionButton, type Options } from './options';

export interface Draft extends Options {
  content: string;
}

export interface BoxRequest<Stored> {
  title: string;
  placeholder: string;
  content?: string;
  hasProject: boolean;
  /** Named in the box where the window has several. */
  project: string | undefined;
  domains: () => string[];
  /** What storing the draft would do. */
  preview: (draft: Draft, signal: AbortSignal) => Promise<{ text: string; warns: boolean }>;
  store: (draft: Draft) => Promise<Stored>;
}

const PREVIEW_DELAY_MS = 120;

/** Asks for a fact and stores it. The box stays open on an error, so that what was typed is not lost. */
export async function askForFact<Stored>(request: BoxRequest<Stored>): Promise<Stored | undefined> {
  const draft: Draft = { ...defaultOptions(request.hasProject), content: request.content ?? '' };
  for (let first = true; ; first = false) {
    const end = await show(request, draft, first);
    if (!end || 'stored' in end) return end?.stored;
    Object.assign(draft, await end.press());
  }
}

/** Shows the box until the fact is stored or a button is pressed, and keeps the draft's text up to date. */
function show<Stored>(
  request: BoxRequest<Stored>,
  draft: Draft,
  selectAll: boolean,
): Promise<{ stored: Stored } | OptionButton | undefined> {
  const { Info, Warning, Error } = vscode.InputBoxValidationSeverity;
  // The box has one line. Text with several keeps them unless it is changed.
  const given = { content: draft.content, value: draft.content.replace(/\s*\n\s*/g, ' ') };
  const options = describeOptions(draft, request.project);
  const isUsual = options === describeOptions(defaultOptions(request.hasProject));
  const box = vscode.window.createInputBox();
  box.title = request.title;
  box.placeholder = request.placeholder;
  box.prompt = forInputBox(options);
  box.buttons = buttonsFor(draft, request.hasProject, request.domains);
  box.value = given.value;
  box.valueSelection = [selectAll ? 0 : given.value.length, given.value.length];
  box.ignoreFocusOut = true;

  const say = (message: string, severity: vscode.InputBoxValidationSeverity): void => {
    box.validationMessage = { message: forInputBox(message), severity };
  };
  let typing = new AbortController();
  // A preview waits for the models, so one whose text has changed meanwhile is dropped.
  const preview = async (delayMs: number): Promise<void> => {
    typing.abort();
    const { signal } = (typing = new AbortController());
    try {
      await setTimeout(delayMs, undefined, { signal });
      if (!draft.content.trim()) return void (box.validationMessage = undefined);
      const { text, warns } = await request.preview({ ...draft }, signal);
      if (!signal.aborted) say(isUsual ? text : `${text} Options: ${options}`, warns ? Warning : Info);
    } catch (error) {
      if (!signal.aborted) say(complaint(error), Error);
    }
  };

  let isHidden = false;
  void preview(0);
  box.onDidChangeValue((value) => {
    draft.content = value === given.value ? given.content : value;
    void preview(PREVIEW_DELAY_MS);
  });
  return new Promise<{ stored: Stored } | OptionButton | undefined>((resolve) => {
    box.onDidAccept(async () => {
      // A second Enter must not store it twice.
      if (box.busy) return;
      typing.abort();
      box.busy = true;
      try {
        resolve({ stored: await request.store({ ...draft }) });
      } catch (error) {
        box.busy = false;
        say(complaint(error), Error);
        // The box was closed while the fact was being stored. What was typed must not be lost.
        if (isHidden) box.show();
      }
    });
    box.onDidTriggerButton((button) => box.busy || resolve(button as OptionButton));
    box.onDidHide(() => {
      isHidden = true;
      if (!box.busy) resolve(undefined);
    });
    box.show();
  }).finally(() => {
    typing.abort();
    box.dispose();
  });
}
