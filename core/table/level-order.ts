const LEVEL_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

const order = <Key>(a: Key, b: Key): number => (a < b ? -1 : a > b ? 1 : 0);

const valueOf = (text: string): number => (LEVEL_NUMBER.test(text) ? Number(text) : Infinity);

/** Alphabetically ignoring case, and numbers by value, before words. */
export const compareLevels = (a: string, b: string): number =>
  order(valueOf(a), valueOf(b)) || order(a.toLowerCase(), b.toLowerCase()) || order(a, b);

/** The places of the labels that are not null, as `compareLevels` orders them. */
export function levelOrder(labels: readonly (string | null)[]): number[] {
  const places: number[] = [];
  const values = new Float64Array(labels.length);
  const folded = labels.map((text, place) => {
    if (text === null) return '';
    places.push(place);
    values[place] = valueOf(text);
    return text.toLowerCase();
  });
  return places.sort(
    (a, b) =>
      order(values[a], values[b]) || order(folded[a], folded[b]) || order(labels[a] ?? '', labels[b] ?? ''),
  );
}

const MOST_COMPARED = 2000;

/** Of very many levels, which nobody orders by hand, only some are compared. */
export function areInOrder(levels: readonly string[]): boolean {
  const step = Math.ceil(levels.length / MOST_COMPARED);
  for (let k = step; k < levels.length; k += step)
    if (compareLevels(levels[k - step], levels[k]) > 0) return false;
  return true;
}

/** For each of `labels`, how many of `levels` come before it. Both are in order. Halving keeps one label among a million quick. */
export function placesAmong(levels: readonly string[], labels: readonly string[]): Int32Array {
  const places = new Int32Array(labels.length);
  const find = (first: number, end: number, least: number, most: number): void => {
    if (first === end) return;
    const own = (first + end) >>> 1;
    let low = least;
    for (let high = most; low < high;) {
      const middle = (low + high) >>> 1;
      if (compareLevels(levels[middle], labels[own]) < 0) low = middle + 1;
      else high = middle;
    }
    places[own] = low;
    find(first, own, least, low);
    find(own + 1, end, low, most);
  };
  find(0, labels.length, 0, levels.length);
  return places;
}

export function sortLevels(levels: Iterable<string>): string[] {
  const labels = [...levels];
  return levelOrder(labels).map((place) => labels[place]);
}
