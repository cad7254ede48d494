const LEVEL_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

const order = <Key>(a: Key, b: Key): number => (a < b ? -1 : a > b ? 1 : 0);

/** The places of the labels that are not null: alphabetically ignoring case, and numbers by value, before words. */
export function levelOrder(labels: readonly (string | null)[]): number[] {
  const places: number[] = [];
  const values = new Float64Array(labels.length);
  const folded = labels.map((text, place) => {
    if (text === null) return '';
    places.push(place);
    values[place] = LEVEL_NUMBER.test(text) ? Number(text) : Infinity;
    return text.toLowerCase();
  });
  return places.sort(
    (a, b) =>
      order(values[a], values[b]) || order(folded[a], folded[b]) || order(labels[a] ?? '', labels[b] ?? ''),
  );
}

export function sortLevels(levels: Iterable<string>): string[] {
  const labels = [...levels];
  return levelOrder(labels).map((place) => labels[place]);
}
