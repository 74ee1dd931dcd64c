import {
  baseOf,
  foldersUp,
  joined,
  parentOf,
  type Lookup,
  type NameRule,
  type Resolution,
  type Snapshot,
} from './name';

const TOKEN = /[\p{L}\p{N}_.@~$%+*/\\<>{}[\]-]+(?::\/\/\S*)?/gu;
const SPAN_WITH_SPACE = /(?<=`)[\p{L}\p{N}_.()-]+\/[\p{L}\p{N}_./()[\] -]*[\p{L}\p{N}/](?=`)/gu;
const FILE_NAME = /^(?:[^.].*\.[a-z][a-z\d]{0,9}|\.[a-z][\w.-]+|[A-Z][a-z]+file)$/;
const NOT_A_PATH = /[*<>{}$%]|\.\.\.|^~|:\/\/|^\/\/|^(?:e\.g|i\.e)$|^[\d./]+$/;
const PLACEHOLDER = /(?:^|[/_.-])(?:foo|bar|baz|xxx|your|path\/to)(?:[/_.-]|$)/i;

/** `src/app.ts`, `./scripts/`, `../README.md`, `app.ts`, and the target of a link. */
export const paths: NameRule = {
  kind: 'path',

  find(text, placeOf) {
    const whole = [...text.matchAll(SPAN_WITH_SPACE)].filter(({ 0: span }) => /[ (]/.test(span));
    const tokens = [...text.matchAll(TOKEN)].filter(
      ({ index }) =>
        !whole.some((span) => span[0].includes('(') && index >= span.index && index < span.index + span[0].length),
    );
    return [...whole, ...tokens].flatMap(({ 0: token, index }) => {
      if (token.length > 300 || !/[./\\]|file/.test(token)) return [];
      // Emphasis, a link's brackets, the @ of an import and a full stop are not part of it.
      const lead = /^(?:\*\*(?!\/)|\[(?![^\]]*\]\/))*(?:@(?=[^/]*\.|.*\.md$))?/.exec(token)![0].length;
      const name = token.slice(lead).replace(/(?:(?<!\/)\*\*|\]|(?<!\.)\.)+$/, '');
      const start = index + lead;
      const isPath = /[^/\\][/\\]/.test(name) || FILE_NAME.test(name);
      // In prose, Next.js is a product.
      const isProduct = placeOf(start) === 'prose' && /^[A-Z][a-z]+\.js$/.test(name);
      const isCall = text[start + name.length] === '(';
      return isPath && !isProduct && !isCall && !NOT_A_PATH.test(name) && !PLACEHOLDER.test(name)
        ? { name, start }
        : [];
    });
  },

  resolve: (names, snapshot) => names.map((name) => resolve(name, snapshot)),

  describe: ({ name }, _was, when) => (when ? `${name} was removed ${when}` : `${name} no longer exists`),
};

function resolve({ name, folder }: Lookup, snapshot: Snapshot): Resolution | null {
  const path = name.replaceAll('\\', '/');
  // A lone name, such as config.ts or hooks/, stays true wherever the thing is.
  const isBare = !path.replace(/\/$/, '').includes('/');
  for (const base of foldersUp(folder)) {
    const where = joined(base, path);
    if (where && snapshot.has(where)) return { where, reach: isBare ? 'any' : 'near' };
  }
  const tail = joined('', path);
  if (!tail || path.startsWith('/')) return null;
  const found = (snapshot.byName().get(baseOf(tail)) ?? []).filter((each) => each.endsWith(`/${tail}`));
  const where = found.find((each) => each.startsWith(`${folder}/`)) ?? found[0];
  return where === undefined ? null : { where, reach: isBare ? 'any' : 'far' };
}

/** The new path, written as the text wrote the old one: from the same folder, if it is still below that. */
export function respelled({ name, folder }: Lookup, from: string, to: string): string {
  const path = name.replaceAll('\\', '/');
  const [start, end] = [/^\.?\//.exec(path)?.[0] ?? '', path.endsWith('/') ? '/' : ''];
  const tail = joined('', path);
  const base = tail === null ? folder : from.slice(0, -tail.length).replace(/\/$/, '');
  let spelled = to;
  if (tail === baseOf(from) && start === '' && parentOf(from) === parentOf(to)) spelled = baseOf(to);
  else if (base === folder || to.startsWith(`${base}/`)) spelled = relative(base, to);
  else if (base !== '' && folder !== '' && to.startsWith(`${folder}/`)) spelled = relative(folder, to);
  const whole = `${spelled.startsWith('../') ? '' : start}${spelled}${end}`;
  return name.includes('\\') ? whole.replaceAll('/', '\\') : whole;
}

function relative(folder: string, path: string): string {
  const above = foldersUp(folder);
  const steps = above.findIndex((each) => each === '' || path.startsWith(`${each}/`));
  return '../'.repeat(steps) + path.slice(above[steps]!.length).replace(/^\//, '');
}
