import type { Readable } from 'node:stream';
import type { Soul } from '../app/session';
import type { Output, Screen } from './output';

/** What the command has of its process. */
export interface Terminal extends Screen {
  stdin: Readable & { isTTY?: boolean };
  cwd: () => string;
  /** Its compiled code is cached when it exits, and V8 would refuse a cache that was made under other flags. */
  keepsFlags?: boolean;
}

export type Group = 'Store' | 'Find' | 'Change' | 'Move in and out' | 'Set up';

/** The argument that follows the optional path. */
export interface Operand {
  name: string;
  /** `text` is stored and `query` is not; either may be `-`, for standard input. A `word` is an id or a file, and `ids` are one or more. */
  kind: 'text' | 'query' | 'word' | 'ids';
  /** The options, in camel case, that stand in for it. */
  unless?: string[];
}

export interface OptionSpec {
  flags: string;
  help: string;
  /** A `number` that is none is passed on as text, for the use case to refuse. A `list` may be given repeatedly. */
  kind?: 'number' | 'list';
}

export interface Call {
  soul: Soul;
  /** Undefined only when an option stands in for it. */
  operand: string | undefined;
  /** An operand that is `ids`. */
  ids: string[];
  /** The arguments of a command that takes no path. */
  words: string[];
  /** By their names in camel case. One that was not given is absent. */
  options: Record<string, unknown>;
  out: Output;
  terminal: Terminal;
}

export interface CommandSpec {
  name: string;
  group: Group;
  summary: string;
  operand?: Operand;
  /** For a command that takes these arguments, and no path. */
  words?: string[];
  options?: OptionSpec[];
  examples?: string[];
  /** Whether the call may do much work, for which SQLite is worth optimising. Most end before that would pay. */
  isHeavy?: (options: Call['options']) => boolean;
  /** Its status is 0 whatever happens, even on bad usage. */
  neverFails?: boolean;
  /** Loads its use case with `await import()`, so that no other command pays for it. May give an exit status. */
  run: (call: Call) => Promise<number | void>;
}

export const TYPE_OPTION: OptionSpec = { flags: '-t, --type <type>', help: 'semantic, episodic, procedural or social' };
export const DOMAIN_OPTION: OptionSpec = {
  flags: '-d, --domain <name>',
  help: 'a group of memories that is kept apart',
};
export const SCOPE_OPTION: OptionSpec = { flags: '--scope <scope>', help: 'project, or general for every project' };
export const LIMIT_OPTION: OptionSpec = { flags: '-n, --limit <count>', help: 'at most this many', kind: 'number' };

export const FOR_OPTION: OptionSpec = {
  flags: '--for <file>',
  help: 'only what holds for this file; may be repeated',
  kind: 'list',
};

export const WHO_AND_WHEN_OPTIONS: OptionSpec[] = [
  { flags: '--origin <origin>', help: 'only what came from an agent, the editor, the cli or an import' },
  { flags: '--since <when>', help: 'only from then on: an age such as 7d or 12h, or a date' },
];

/** The fields of a memory that can be set when it is stored or edited. */
export const FIELD_OPTIONS: OptionSpec[] = [
  TYPE_OPTION,
  { flags: '-i, --importance <1-10>', help: 'how much it matters', kind: 'number' },
  DOMAIN_OPTION,
  { flags: '-e, --emotion <tag>', help: 'a free tag' },
  {
    flags: '--paths <glob>',
    help: "the files for which it holds, from the project's root; may be repeated",
    kind: 'list',
  },
  SCOPE_OPTION,
];
