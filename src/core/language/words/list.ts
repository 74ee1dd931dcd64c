/** Word lists are written as plain text: spaces part the entries, and `_` joins the words of a phrase. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** Commas or line ends part the groups of a list. */
export function groups(list: string): string[][] {
  return list
    .trim()
    .split(/\s*[,\n]\s*/)
    .map(words);
}

/** Maps every word of a group to the group's first. */
export function toFirstOfGroup(list: string): Map<string, string> {
  return new Map(groups(list).flatMap((group) => group.map((word) => [word, group[0] ?? word] as const)));
}
