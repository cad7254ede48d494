/**
 * Without case, and without the punctuation that only parts or closes words. Signs, and marks before or between
 * digits, are meant: A+ and A-, 1.5 and 15, T-1 and T1 all stay apart.
 */
function folded(level: string): string {
  const bare = level
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^"|(?<!\d)"$/g, '')
    .replace(/(?<=[\p{L}\p{N}])[.,;:!]{1,3}$/u, '')
    .replace(/(?<=\p{L})(?:[.,]? |[-‐–_.'’]| [-–] )(?=\p{L})/gu, '')
    .replace(/(?<=\p{L})[ _](?=\d)/gu, '');
  return bare || level;
}

/** Groups of levels that differ only by case, spacing or punctuation, each with its commonest level first. */
export function similarLevels(counts: ReadonlyMap<string, number>): string[][] {
  const groups = new Map<string, string[]>();
  for (const [level] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = folded(level);
    groups.set(key, [...(groups.get(key) ?? []), level]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

export interface Merge {
  from: string;
  to: string;
}

/** What merges each group into its first level. */
export const mergesOf = (groups: readonly string[][]): Merge[] =>
  groups.flatMap(([to, ...others]) => others.map((from) => ({ from, to })));
