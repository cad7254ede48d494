/** With plain letters for wide ones and ligatures, and one space for any run. 10² is not 102. */
const plainForm = (level: string): string =>
  level.replace(/\P{No}+|(?<!\p{N})\p{No}/gu, (part) => part.normalize('NFKC')).replace(/\s+/g, ' ');

/**
 * Without case, markup, and the punctuation that only parts or closes words. Signs, and marks before or between
 * digits, are meant: A+ and A-, 1.5 and 15, T-1 and T1 all stay apart.
 */
function folded(level: string): string {
  const bare = plainForm(level)
    .toLowerCase()
    .replace(/<\/?(?:[biup]|br|em|strong|span)\b[^<>]*>/g, '')
    .replaceAll('&nbsp;', ' ')
    .trim()
    .replace(/^(\*\*?|__?|`)(.+)\1$/, '$2')
    .replace(/^"|(?<!\d)"$/g, '')
    .replace(/(?<=[\p{L}\p{N}])[.,;:!]{1,3}$/u, '')
    .replace(/(?<=\p{L})(?:[.,]? |[-‐–_.'’]| [-–] )(?=\p{L})/gu, '')
    .replace(/(?<=\p{L})[ _](?=\d)/gu, '');
  return bare || level;
}

/** The levels that share a key with another, in groups, each with its commonest level first. */
function groupedBy(keyOf: (level: string) => string, counts: ReadonlyMap<string, number>): string[][] {
  const groups = new Map<string, string[]>();
  for (const [level] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = keyOf(level);
    groups.set(key, [...(groups.get(key) ?? []), level]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Groups of levels that differ only by case, spacing or punctuation. */
export const similarLevels = (counts: ReadonlyMap<string, number>): string[][] => groupedBy(folded, counts);

/** For each level that is another but for the form of its characters or spaces, the commonest way to write it. */
export function respellings(counts: ReadonlyMap<string, number>): Map<string | null, string> {
  const mayDiffer = [...counts.keys()].some((level) => /[^ -~]| {2}/.test(level));
  return new Map(mergesOf(mayDiffer ? groupedBy(plainForm, counts) : []).map(({ from, to }) => [from, to]));
}

export interface Merge {
  from: string;
  to: string;
}

/** What merges each group into its first level. */
export const mergesOf = (groups: readonly string[][]): Merge[] =>
  groups.flatMap(([to, ...others]) => others.map((from) => ({ from, to })));
