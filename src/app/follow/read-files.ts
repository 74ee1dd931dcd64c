import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { digestOf } from '../../core/capture/digest';
import { claimOf } from '../../core/context/claims';
import { cleanText } from '../../core/inputs';
import { withDefaults } from '../../core/memory';
import { readRuleFile, type Rule } from '../../formats/rules/read';
import { findRuleFiles } from '../../repository/rule-files';
import { renewStamp, stampTree } from '../../repository/stamps';
import type { MemoryRow } from '../../store/tables/rows';
import type { Followed, FollowedFile } from './notes';

export interface News {
  added: MemoryRow[];
  /** The rules and stored memories that repeated a rule which has gone. */
  uncovered: string[];
}

/** Brings the index up to date with the files. Null when none had to be read. */
export function readChangedFiles(followed: Followed, root: string, project: string): News | null {
  const stamp = followed.note('stamp');
  const renewed = stamp && renewStamp(root, stamp);
  if (renewed) {
    if (renewed !== stamp) followed.setNote('stamp', renewed);
    return null;
  }

  const startedAt = Date.now();
  const before = new Map(followed.note('files')?.map((file) => [file.path, file]));
  const parsed = new Map<string, Rule[]>();
  const found = findRuleFiles(root, (text, path): FollowedFile['reading'] => {
    const digest = createHash('sha256').update(text).digest('base64');
    const known = before.get(path)?.reading;
    if (known?.digest === digest) return known;
    const { rules, imports, paths, onRequest, problems } = readRuleFile(text, path);
    parsed.set(path, rules);
    return { digest, imports, paths, onRequest, problems };
  });

  const news: News = { added: [], uncovered: [] };
  const remove = (row: MemoryRow): unknown => news.uncovered.push(...followed.remove(row));
  const present = new Set(found.files.map(({ path }) => path));
  for (const path of before.keys()) if (!present.has(path)) followed.rulesOf(path).forEach(remove);
  for (const file of found.files) {
    const isRescoped = !isDeepStrictEqual(reachOf(file), reachOf(before.get(file.path)));
    if (!parsed.has(file.path) && !isRescoped) continue;
    const old = new Map(followed.rulesOf(file.path).map((row) => [row.id, row]));
    const rules = parsed.get(file.path) ?? [...old.values()].map(asRule);
    const rows = rowsOf(
      file,
      rules,
      project,
      statSync(join(root, file.path), { throwIfNoEntry: false })?.mtimeMs ?? startedAt,
    );
    const staying = new Set(isRescoped ? [] : rows.map(({ id }) => id).filter((id) => old.has(id)));
    for (const row of old.values()) if (!staying.has(row.id)) remove(row);
    for (const row of rows) {
      // A rule that merely moved is as old as it was.
      const { createdAt } = old.get(row.id) ?? row;
      followed.put({ ...row, createdAt, updatedAt: createdAt }, claimOf(row));
      if (!staying.has(row.id)) news.added.push(row);
    }
  }

  const tooMany = {
    path: '.',
    line: 1,
    message: 'The project has too many files to look through, so deep rule files may be missed.',
  };
  followed.setNote('files', found.files);
  followed.setNote('unreadable', [...found.unreadable, ...(found.tree.isCut ? [tooMany] : [])]);
  followed.setNote('stamp', stampTree(root, found, startedAt));
  return news;
}

function reachOf(file: FollowedFile | undefined): unknown {
  return file && [file.paths, file.private, file.onRequest];
}

type Placed = Pick<Rule, 'content' | 'heading' | 'type' | 'line' | 'endLine'>;

function asRule({ content, heading, type, anchor }: MemoryRow): Placed {
  return { content, heading, type, line: anchor!.startLine, endLine: anchor!.endLine };
}

/** An id is made of the file, the heading and the words, so it is the same in every clone and wherever the line moves. */
function rowsOf(
  { path, paths, private: isPrivate }: FollowedFile,
  rules: Placed[],
  project: string,
  changedAt: number,
): MemoryRow[] {
  const rows = new Map<string, MemoryRow>();
  for (const { content: written, heading, type, line, endLine } of rules) {
    const content = cleanText(written);
    const id = digestOf(path, heading ?? '', content).slice(0, 12);
    // An earlier line is a moment newer, so that a list of the newest has a file in its own order.
    const createdAt = new Date(changedAt - line).toISOString();
    const anchor = { path, startLine: line, endLine, text: '', imported: true } as const;
    const fields = {
      id,
      content,
      heading,
      type,
      paths,
      project,
      anchor,
      private: isPrivate,
      createdAt,
      updatedAt: createdAt,
    };
    if (content && !rows.has(id)) rows.set(id, { ...withDefaults(fields), direct: false });
  }
  return [...rows.values()];
}
