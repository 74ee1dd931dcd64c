// Edits of JSON with comments that leave every other character where it is. jsonc-parser reads the text. Its own
// `modify` is not used: it deletes the comments beside a value that it removes, and reformats that value's neighbours.
import { createScanner, findNodeAtLocation, parseTree, stripComments, type JSONPath, type Node } from 'jsonc-parser';

const treeOf = (text: string): Node => parseTree(text, [], { allowTrailingComma: true })!;
const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, put = ''): string => text.slice(0, from) + put + text.slice(to);
const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const stepOf = (text: string): string => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';

/** Sets a value, making the objects and lists that lead to it. An index past a list's end appends. */
export function withValue(text: string, path: JSONPath, value: unknown): string {
  const tree = treeOf(text);
  const old = findNodeAtLocation(tree, path);
  if (old) return splice(text, old.offset, endOf(old), laidOut(text, value, indentAt(text, old.offset)));

  const [above, key] = [path.slice(0, -1), path.at(-1)!];
  const parent = findNodeAtLocation(tree, above);
  if (!parent) return withValue(text, above, typeof key === 'number' ? [value] : { [key]: value });

  const name = typeof key === 'number' ? '' : `${JSON.stringify(key)}: `;
  const last = parent.children!.at(-1);
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const isOpen = text.slice(parent.offset, close).includes('\n');
  const outer = indentAt(text, parent.offset);
  const inner = outer + stepOf(text);
  const hasTrailingComma = last && commaAfter(text, endOf(last)) !== null;
  const item =
    last && !isOpen
      ? ` ${name}${JSON.stringify(value)}`
      : `${lineEndOf(text)}${inner}${name}${laidOut(text, value, inner)}`;
  const closing = !last && !isOpen ? lineEndOf(text) + outer : '';
  const added = splice(text, at, at, `${item}${hasTrailingComma ? ',' : ''}${closing}`);
  return last && !hasTrailingComma ? splice(added, endOf(last), endOf(last), ',') : added;
}

/** Removes a value, and then each object or list around it that holds nothing else, not even a comment. */
export function withoutValue(text: string, path: JSONPath): string {
  const value = findNodeAtLocation(treeOf(text), path);
  if (!value?.parent) return text;
  const node = value.parent.type === 'property' ? value.parent : value;
  const siblings = node.parent!.children!;
  const previous = siblings[siblings.indexOf(node) - 1];

  const own = commaAfter(text, endOf(node));
  let rest = own === null ? text : splice(text, own, own + 1);
  // The line end before the value may be what closes a comment, and then goes only if another follows.
  const start = rest.slice(0, node.offset).trimEnd().length;
  const keepsLineEnd =
    !stripComments(`${rest.slice(0, start)}x`).endsWith('x') && !/^[ \t]*\r?\n/.test(rest.slice(endOf(node)));
  rest = splice(rest, keepsLineEnd ? node.offset : start, endOf(node));
  const before = own === null && previous ? commaAfter(rest, endOf(previous)) : null;
  if (before !== null) rest = splice(rest, before, before + 1);

  const above = path.slice(0, -1);
  const parent = findNodeAtLocation(treeOf(rest), above)!;
  return rest.slice(parent.offset + 1, endOf(parent) - 1).trim() === '' ? withoutValue(rest, above) : rest;
}

function commaAfter(text: string, offset: number): number | null {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : null;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))![0];
}

function laidOut(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, stepOf(text)).replaceAll('\n', lineEndOf(text) + indent);
}
