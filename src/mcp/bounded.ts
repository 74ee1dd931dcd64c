/** In characters of JSON. Clients cut or refuse much longer replies, and they crowd a model's context. */
export const MAX_REPLY = 40_000;
/** For a call that asks for no size. VS Code gives its model a file's name in place of a reply of over 8,192. */
export const USUAL_REPLY = 8_000;

/** No more than this many fit, so a higher limit would only be work. */
const MAX_MEMORIES = 200;

type Fields = Record<string, unknown>;

export function withLimitCapped(input: Fields): Fields {
  return typeof input.limit === 'number' && input.limit > MAX_MEMORIES ? { ...input, limit: MAX_MEMORIES } : input;
}

export const sizeOf = (value: unknown): number => JSON.stringify(value).length;

/**
 * A result that fits a reply. Its lists lose items from their ends, longest list first, and `omitted` counts them. If
 * one item is still too much, its texts are cut, each with a mark that says by how much.
 */
export function bounded(result: object, fits: (fields: Fields) => boolean): Fields {
  let fields: Fields = { ...result };
  const lists = Object.entries(fields).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  for (const [name, list] of lists.sort(([, one], [, other]) => sizeOf(other) - sizeOf(one))) {
    if (list.length <= 1 || fits(fields)) continue;
    const omitted = Number(fields.omitted ?? 0) + list.length;
    const keeping = (count: number): Fields => ({ ...fields, [name]: list.slice(0, count), omitted: omitted - count });
    let [kept, tooMany] = [1, list.length];
    while (tooMany - kept > 1) {
      const middle = (kept + tooMany) >> 1;
      if (fits(keeping(middle))) kept = middle;
      else tooMany = middle;
    }
    fields = keeping(kept);
  }

  let cut = fields;
  for (let room = MAX_REPLY / 2; !fits(cut) && room >= 1; room /= 2) cut = withTextsCut(fields, room);
  return cut;
}

function withTextsCut(fields: Fields, room: number): Fields {
  const cut = (_key: string, value: unknown): unknown => {
    if (typeof value !== 'string' || value.length <= room) return value;
    const kept = value.slice(0, room).toWellFormed();
    return `${kept}… [${value.length - kept.length} more characters]`;
  };
  return JSON.parse(JSON.stringify(fields, cut)) as Fields;
}
