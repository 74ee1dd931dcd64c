import { SoulError } from '../../core/errors';
import { isDocument, isRecord, itemsOf, jsonDocument, tryJson, type JsonRow } from '../../formats/json';

/** What a batch asks to observe, over the defaults. A line that cannot be read has an error in place of its input. */
export function batchInputs(text: string, defaults: object): { line: number; input: unknown }[] {
  return rowsOf(text).map(({ line, value }) => ({ line, input: inputOf(value, defaults) }));
}

/** JSON Lines, or one array. A line that is not JSON has no value. */
function rowsOf(text: string): JsonRow[] {
  const items = /^\s*\[/.test(text) && isDocument(text) ? jsonDocument(text, 'The batch') : undefined;
  if (Array.isArray(items)) return itemsOf(text, items);
  return text.split('\n').flatMap((json, index) => {
    const line = index + 1;
    return json.trim() ? { line, value: tryJson(json, `Line ${line}`) } : [];
  });
}

function inputOf(value: unknown, defaults: object): unknown {
  if (value === undefined) {
    return new SoulError('invalid-input', 'The line is not JSON. Each line must be like {"content": "…"}.');
  }
  if (!isRecord(value)) return value;
  const given = Object.fromEntries(Object.entries(value).filter(([, field]) => field !== null));
  // Spreadsheets and shell scripts write every value as text.
  if (typeof given.importance === 'string' && /^\s*\d+\s*$/.test(given.importance))
    given.importance = Number(given.importance);
  return { ...defaults, ...given };
}
