import { redactKeepingLines } from '../secrets';
import { outline, splitLines, withoutWrappingBrackets, type Outline } from './outline';

export interface Lines {
  startLine: number;
  endLine: number;
}

/** A file's text, with the views of it that take time to make. Each is made once, when first asked for. */
export interface Source {
  lines: string[];
  outline: () => Outline;
  /** The numbers of the lines that read exactly so, counted from 1. */
  linesReading: (line: string) => number[];
  /** The same lines without the brackets that only serve their layout. */
  unwrapped: () => Source;
  /** The same lines with their secrets replaced, as an anchor keeps them. */
  redacted: () => Source;
}

let latest: { text: string; source: Source } | undefined;

/** A batch, or a file's marks and then its rows, asks for one text again and again, so the last is kept. */
export function sourceOf(text: string): Source {
  if (latest?.text !== text) latest = { text, source: newSource(text) };
  return latest.source;
}

function newSource(text: string): Source {
  const lines = splitLines(text);
  let outlined: Outline | undefined;
  let numbers: Map<string, number[]> | undefined;
  let unwrapped: Source | undefined;
  let redacted: Source | undefined;
  const source: Source = {
    lines,
    outline: () => (outlined ??= outline(lines)),
    linesReading: (line) => (numbers ??= numbersByText(lines)).get(line) ?? [],
    unwrapped: () => {
      if (unwrapped) return unwrapped;
      const bare = withoutWrappingBrackets(lines);
      return (unwrapped = bare.every((line, index) => line === lines[index]) ? source : newSource(bare.join('\n')));
    },
    redacted: () => {
      if (redacted) return redacted;
      // The whole file is searched: a line of a private key, or a table's cell, does not look like a secret by itself.
      const clean = redactKeepingLines(text).text;
      return (redacted = clean === text ? source : newSource(clean));
    },
  };
  return source;
}

function numbersByText(lines: string[]): Map<string, number[]> {
  const numbers = new Map<string, number[]>();
  lines.forEach((line, index) => numbers.get(line)?.push(index + 1) ?? numbers.set(line, [index + 1]));
  return numbers;
}
