// The buttons of the Observe box, and what they set.
import * as vscode from 'vscode';
import { checksOf } from '../../app/observe/fact';
import { DEFAULT_DOMAIN, DEFAULT_IMPORTANCE, type MemoryType, type Scope } from '../../core/memory';
import { TYPES } from '../memory/appearance';
import { askDomain, askEmotion, askImportance, askScope, askType } from '../memory/fields';
import { dotted } from '../wording';

export interface Options {
  type: MemoryType;
  scope: Scope;
  importance: number;
  domain: string;
  emotion: string | null;
  /** Unset until they are switched, because each type has its own defaults. */
  dedup?: boolean;
  contradictions?: boolean;
}

export interface OptionButton extends vscode.QuickInputButton {
  /** Asks for the new value where there is a choice. Undefined when the user backs out. */
  press: () => Promise<Partial<Options> | undefined> | Partial<Options>;
}

export function defaultOptions(hasProject: boolean): Options {
  const scope = hasProject ? 'project' : 'general';
  return { type: 'semantic', scope, importance: DEFAULT_IMPORTANCE, domain: DEFAULT_DOMAIN, emotion: null };
}

export function buttonsFor(options: Options, hasProject: boolean, domains: () => string[]): OptionButton[] {
  const { dedup, contradictions } = checksOf(options);
  const button = (icon: string, tooltip: string, press: OptionButton['press']): OptionButton => ({
    iconPath: new vscode.ThemeIcon(icon),
    tooltip,
    press,
  });
  const asks =
    <Key extends keyof Options>(key: Key, ask: (now: Options[Key]) => Promise<Options[Key] | undefined>) =>
    async (): Promise<Partial<Options> | undefined> => {
      const value = await ask(options[key]);
      return value === undefined ? undefined : { [key]: value };
    };
  return [
    button(TYPES[options.type].icon, 'Type', asks('type', askType)),
    ...(hasProject
      ? [button(options.scope === 'general' ? 'globe' : 'root-folder', 'Scope', asks('scope', askScope))]
      : []),
    button('star-empty', 'Importance', asks('importance', askImportance)),
    button(
      'tag',
      'Domain',
      asks('domain', (now) => askDomain(now, domains())),
    ),
    button('smiley', 'Emotion', asks('emotion', askEmotion)),
    button(dedup ? 'filter-filled' : 'filter', `Turn Dedup ${dedup ? 'Off' : 'On'}`, () => ({ dedup: !dedup })),
    button(contradictions ? 'law' : 'circle-slash', `Turn Contradictions ${contradictions ? 'Off' : 'On'}`, () => ({
      contradictions: !contradictions,
    })),
  ];
}

/** The type and the scope, and whatever else is not the usual. */
export function describeOptions(options: Options, project?: string): string {
  const { dedup, contradictions } = checksOf(options);
  return dotted(
    TYPES[options.type].label,
    options.scope === 'project' && project ? `project ${project}` : options.scope,
    options.importance !== DEFAULT_IMPORTANCE && `importance ${options.importance}`,
    options.domain !== DEFAULT_DOMAIN && `domain ${options.domain}`,
    options.emotion,
    !dedup && 'dedup off',
    !contradictions && 'contradictions off',
  );
}
