import type { Writable } from 'node:stream';

/** The part of a process that output needs. */
export interface Screen {
  stdout: Writable & { isTTY?: boolean; columns?: number };
  stderr: Writable & { isTTY?: boolean };
  env: NodeJS.ProcessEnv;
}

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34 } as const;
export type Style = keyof typeof STYLES;

/** Text, or a piece of text with a style. Only this file makes escape sequences, so no text can bring its own. */
export type Span = string | { style: Style; text: string };
export type Line = Span | Span[];

export const styled = (style: Style, text: string): Span => ({ style, text });

/** Control characters, and those that reorder what follows them. */
// eslint-disable-next-line no-control-regex
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

const escaped = (text: string): string =>
  text.replace(UNSAFE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

const BAR_WIDTH = 20;
const barOf = (share: number): string => '█'.repeat(Math.min(share || 0, 1) * BAR_WIDTH).padEnd(BAR_WIDTH, '░');

/** Results go to stdout, as text or as JSON. Everything else goes to stderr. */
export class Output {
  private showsProgress = false;

  constructor(
    private readonly terminal: Screen,
    readonly isJson: boolean,
  ) {}

  result<Value>(value: Value, asText: (value: Value) => Line[]): void {
    if (this.isJson) this.write('stdout', [JSON.stringify(value, null, this.terminal.stdout.isTTY ? 2 : undefined)]);
    else this.write('stdout', asText(value));
  }

  /** Several results, which as JSON take one line each. */
  results<Value>(values: Value[], asText: (value: Value) => Line[]): void {
    this.write('stdout', this.isJson ? values.map((value) => JSON.stringify(value)) : values.flatMap(asText));
  }

  /** A hint for a person. Programs that asked for JSON do not get it. */
  note(message: string): void {
    if (!this.isJson) this.write('stderr', [message]);
  }

  warn(message: string): void {
    this.write('stderr', [styled('yellow', message)]);
  }

  error(message: string): void {
    this.write('stderr', [[styled('red', 'soul: '), message]]);
  }

  /** Shown only on a terminal, on one line that the next output replaces. */
  progress(label: string): (done: number, total: number) => void {
    return (done, total) => {
      if (!this.terminal.stderr.isTTY) return;
      this.terminal.stderr.write(`\r\x1b[K${escaped(label)} ${barOf(done / total)} ${done} of ${total}`);
      this.showsProgress = true;
    };
  }

  private write(name: 'stdout' | 'stderr', lines: Line[]): void {
    const stream = this.terminal[name];
    if (this.showsProgress) this.terminal.stderr.write('\r\x1b[K');
    this.showsProgress = false;
    if (lines.length === 0 || stream.destroyed) return;
    const { NO_COLOR, TERM } = this.terminal.env;
    const hasColour = stream.isTTY && !NO_COLOR && TERM !== 'dumb';
    const render = (span: Span): string => {
      if (typeof span === 'string') return escaped(span);
      return hasColour ? `\x1b[${STYLES[span.style]}m${escaped(span.text)}\x1b[0m` : escaped(span.text);
    };
    stream.write(`${lines.map((line) => [line].flat().map(render).join('')).join('\n')}\n`);
  }
}
