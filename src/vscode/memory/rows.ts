// The rows of the Memories view: types, then domains where a type has several, then memories.
import * as vscode from 'vscode';
import { getMemory } from '../../app/catalog/present';
import { countMemories, listMemories, type Sort } from '../../app/recall/list';
import type { Soul } from '../../app/session';
import { MEMORY_TYPES, type Memory, type MemoryType } from '../../core/memory';
import { oneLine } from '../escape';
import { openAt } from '../follow';
import type { Row } from '../views/row';
import type { Tree } from '../views/tree';
import { count, dotted } from '../wording';
import { memoryUri } from './address';
import { iconOf, summaryOf, tooltipOf, TYPES } from './appearance';
import { refTo } from './ref';

export interface Listing {
  soul: Soul;
  tree: Tree;
  sort: Sort;
  /** Superseded and deleted memories too. */
  all: boolean;
  /** A memory that was asked for, and is listed even if it lies beyond its group's page. */
  revealed: Memory | undefined;
}

/** Domains start folded past this many memories, so that all their names are in sight. */
const OPEN_UP_TO = 30;

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** None when there are no memories, which brings up the welcome view. */
export function typeRows(listing: Listing): Row[] {
  const groups = countMemories(listing.soul, { all: listing.all });
  if (groups.length === 0) return [];
  return MEMORY_TYPES.map((type) => {
    const domains = groups.filter((group) => group.type === type).sort((a, b) => a.domain.localeCompare(b.domain));
    const total = domains.reduce((sum, group) => sum + group.count, 0);
    const { label, icon, holds } = TYPES[type];
    const row: Row = {
      // The editor keeps a row folded as it first saw it, so a type that gains its first memory is a new row.
      ...groupRow(total > 0 ? type : `${type} (empty)`, label, icon, total),
      collapsibleState: total > 0 ? Expanded : None,
      tooltip: `${label}: ${holds.toLowerCase()}`,
      children: () => {
        if (domains.length <= 1) return memoryRows(listing, row, { type }, total);
        return domains.map(({ domain, count }) => {
          const domainRow: Row = {
            ...groupRow(`${type}/${domain}`, oneLine(domain), 'tag', count),
            parent: row,
            collapsibleState: total > OPEN_UP_TO ? Collapsed : Expanded,
            children: () => memoryRows(listing, domainRow, { type, domain }, count),
          };
          return domainRow;
        });
      },
    };
    return row;
  });
}

/** The row that a memory has, or would have on a later page. */
export function rowFor(listing: Listing, memory: Memory): Row | undefined {
  const typeRow = typeRows(listing).find(({ id }) => id === memory.type);
  const domainRow = typeRow?.children?.().find(({ id }) => id === `${memory.type}/${memory.domain}`);
  return typeRow && memoryRow(listing.soul, domainRow ?? typeRow, memory);
}

function groupRow(id: string, label: string, icon: string, total: number): Row {
  return {
    id,
    label,
    description: total.toLocaleString('en'),
    iconPath: new vscode.ThemeIcon(icon),
    accessibilityInformation: { label: `${label}, ${count(total, 'memory', 'memories')}` },
  };
}

function memoryRows(listing: Listing, parent: Row, group: { type: MemoryType; domain?: string }, total: number): Row[] {
  const { soul, tree, sort, all, revealed } = listing;
  const first = (limit: number): Row[] =>
    listMemories(soul, { ...group, sort, all, limit }).map((memory) => memoryRow(soul, parent, memory));
  const rows = tree.page(parent.id, first, total);
  const belongs = revealed?.type === group.type && (group.domain ?? revealed.domain) === revealed.domain;
  if (belongs && !rows.some(({ id }) => id === revealed.id)) rows.splice(-1, 0, memoryRow(soul, parent, revealed));
  return rows;
}

function memoryRow(soul: Soul, parent: Row, memory: Memory): Row {
  const { id, status, anchor, decision, source, shared } = memory;
  const ref = refTo(soul, id);
  const label = oneLine(memory.content);
  const description = summaryOf(memory);
  const traits = [
    status === 'active' ? 'active' : 'inactive',
    shared ? 'shared' : 'private',
    anchor && 'anchored',
    decision && 'decision',
    decision?.status,
  ];
  return {
    id,
    ...ref,
    parent,
    label,
    description,
    iconPath: iconOf(memory),
    contextValue: source && !shared ? 'rule' : ['memory', ...traits].filter(Boolean).join(' '),
    command: source ? openAt(soul, source) : { title: 'Open', command: 'vscode.open', arguments: [memoryUri(ref)] },
    accessibilityInformation: { label: dotted(label, memory.conflictsWith.length > 0 && 'needs review', description) },
    details: () => tooltipOf(getMemory(soul, { id })),
  };
}
