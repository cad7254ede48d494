import { KEY_BYTES, sortedByKeys } from '../numeric/radix-sort';

const LEVEL_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

const order = <Key>(a: Key, b: Key): number => (a < b ? -1 : a > b ? 1 : 0);

const valueOf = (text: string): number => (LEVEL_NUMBER.test(text) ? Number(text) : Infinity);

interface Sortable {
  value: number;
  folded: string;
  text: string;
}

const sortable = (text: string): Sortable => ({ value: valueOf(text), folded: text.toLowerCase(), text });

const compare = (a: Sortable, b: Sortable): number =>
  order(a.value, b.value) || order(a.folded, b.folded) || order(a.text, b.text);

/** Alphabetically ignoring case, and numbers by value, before words. */
export const compareLevels = (a: string, b: string): number => compare(sortable(a), sortable(b));

const LAST_BYTE = 255;

function sharedLength(texts: readonly string[]): number {
  let length = texts[0]?.length ?? 0;
  for (const text of texts)
    for (let k = 0; k < length; k++) if (text.charCodeAt(k) !== texts[0].charCodeAt(k)) length = k;
  return length;
}

/** The characters from `start` on, up to the first that a byte cannot hold. */
function writeWord(keys: Uint8Array, place: number, text: string, start: number): void {
  const count = Math.min(KEY_BYTES, text.length - start);
  for (let k = 0; k < count; k++) {
    const byte = Math.min(text.charCodeAt(start + k), LAST_BYTE);
    keys[KEY_BYTES * place + k] = byte;
    if (byte === LAST_BYTE) return;
  }
}

/** A double's bytes sort as it does once the sign bit is flipped, and for a negative one every bit. */
function writeNumber(keys: DataView, place: number, value: number): void {
  const at = KEY_BYTES * place;
  keys.setFloat64(at, value + 0);
  keys.setInt32(at, keys.getInt32(at) ^ (value < 0 ? -1 : 1 << 31));
  if (value < 0) keys.setInt32(at + 4, ~keys.getInt32(at + 4));
}

/**
 * The places of the labels that are not null, as `compareLevels` orders them. Short keys sort a million identifiers
 * several times faster, and only labels with the same key are compared.
 */
export function levelOrder(labels: readonly (string | null)[]): Uint32Array {
  const keys = new Uint8Array(KEY_BYTES * labels.length);
  const view = new DataView(keys.buffer);
  const numbers: number[] = [];
  const words: number[] = [];
  const folded: string[] = [];
  labels.forEach((text, place) => {
    if (text === null) return;
    const value = valueOf(text);
    (value < Infinity ? numbers : words).push(place);
    if (value < Infinity) writeNumber(view, place, value);
    else folded.push(text.toLowerCase());
  });
  const start = sharedLength(folded);
  words.forEach((place, k) => writeWord(keys, place, folded[k], start));
  const places = new Uint32Array(numbers.length + words.length);
  places.set(sortedByKeys(new Uint32Array(numbers), keys));
  places.set(sortedByKeys(new Uint32Array(words), keys), numbers.length);
  const halves = new Int32Array(keys.buffer);
  const isTied = (a: number, b: number): boolean =>
    halves[2 * a] === halves[2 * b] && halves[2 * a + 1] === halves[2 * b + 1];
  for (let first = 0, end = 1; first < places.length; first = end++) {
    while (end < places.length && isTied(places[first], places[end])) end++;
    if (end - first > 1) sortTied(places.subarray(first, end), labels as readonly string[]);
  }
  return places;
}

function sortTied(places: Uint32Array, labels: readonly string[]): void {
  const tied = Array.from(places, (place) => ({ place, ...sortable(labels[place]) }));
  tied.sort(compare).forEach(({ place }, k) => (places[k] = place));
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
  return Array.from(levelOrder(labels), (place) => labels[place]);
}
