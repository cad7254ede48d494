import { KEY_BYTES, sortedByKeys } from '../numeric/radix-sort';

const LEVEL_NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

const [NINE, UPPER_A, LAST_BYTE] = [57, 65, 255];

const order = <Key>(a: Key, b: Key): number => (a < b ? -1 : a > b ? 1 : 0);

const valueOf = (text: string): number =>
  text.charCodeAt(0) <= NINE && LEVEL_NUMBER.test(text) ? Number(text) : Infinity;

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

type Labels = readonly (string | null)[];

function sharedLength(labels: Labels, places: Uint32Array): number {
  const first = labels[places[0]] ?? '';
  let { length } = first;
  for (let i = 1; i < places.length && length > 0; i++) {
    const text = labels[places[i]] as string;
    for (let k = 0; k < length; k++)
      if (k === text.length || text.charCodeAt(k) !== first.charCodeAt(k)) length = k;
  }
  return length;
}

/** Each text's characters from `start` on, up to the first that a byte cannot hold, with A to Z in lower case. */
function writeWords(keys: Uint8Array, labels: Labels, places: Uint32Array, start: number): void {
  for (let i = 0; i < places.length; i++) {
    const text = labels[places[i]] as string;
    const count = Math.min(KEY_BYTES, text.length - start);
    for (let k = 0, byte = 0; k < count && byte < LAST_BYTE; k++) {
      byte = Math.min(text.charCodeAt(start + k), LAST_BYTE);
      keys[KEY_BYTES * places[i] + k] = (byte - UPPER_A) >>> 0 < 26 ? byte + 32 : byte;
    }
  }
}

/** A double's bytes sort as it does once the sign bit is flipped, and for a negative one every bit. */
function writeNumber(keys: DataView, place: number, value: number): void {
  const at = KEY_BYTES * place;
  keys.setFloat64(at, value + 0);
  keys.setInt32(at, keys.getInt32(at) ^ (value < 0 ? -1 : 1 << 31));
  if (value < 0) keys.setInt32(at + 4, ~keys.getInt32(at + 4));
}

/** Writes the numbers' keys, and lists their places and then those of the words. */
function partition(labels: Labels, keys: DataView): Uint32Array[] {
  const lists = [new Uint32Array(labels.length), new Uint32Array(labels.length)];
  const counts = [0, 0];
  labels.forEach((text, place) => {
    if (text === null) return;
    const value = valueOf(text);
    const list = value < Infinity ? 0 : 1;
    if (list === 0) writeNumber(keys, place, value);
    lists[list][counts[list]++] = place;
  });
  return lists.map((list, k) => list.subarray(0, counts[k]));
}

/** Puts labels with the same key in order, and ranks all from `count` on. Equal labels share a rank. Returns the next. */
function rankInto(
  ranks: Int32Array,
  count: number,
  places: Uint32Array,
  keys: Int32Array,
  labels: Labels,
): number {
  let rank = count;
  for (let first = 0, end = 1; first < places.length; first = end++) {
    const [high, low] = [keys[2 * places[first]], keys[2 * places[first] + 1]];
    while (end < places.length && keys[2 * places[end]] === high && keys[2 * places[end] + 1] === low) end++;
    if (end - first > 1) sortTied(places.subarray(first, end), labels);
    ranks[places[first]] = rank++;
    for (let k = first + 1; k < end; k++)
      ranks[places[k]] = labels[places[k]] === labels[places[k - 1]] ? rank - 1 : rank++;
  }
  return rank;
}

function sortTied(places: Uint32Array, labels: Labels): void {
  const tied = Array.from(places, (place) => ({ place, ...sortable(labels[place] as string) }));
  tied.sort(compare).forEach(({ place }, k) => (places[k] = place));
}

/**
 * The distinct labels as `compareLevels` orders them, and each label's place among those, or −1 for null.
 * Short keys sort a million identifiers several times faster, and only labels with the same key are compared.
 */
export function rankLevels(labels: Labels): { levels: string[]; ranks: Int32Array } {
  const keys = new Uint8Array(KEY_BYTES * labels.length);
  const [numbers, words] = partition(labels, new DataView(keys.buffer));
  const isAscii = !labels.some((text) => text !== null && /[\u0080-\uFFFF]/.test(text));
  const folded = isAscii ? labels : labels.map((text) => text && text.toLowerCase());
  writeWords(keys, folded, words, sharedLength(folded, words));
  const ranks = new Int32Array(labels.length).fill(-1);
  let count = 0;
  for (const places of [numbers, words])
    count = rankInto(ranks, count, sortedByKeys(places, keys), new Int32Array(keys.buffer), labels);
  const levels = new Array<string>(count);
  labels.forEach((text, place) => text !== null && (levels[ranks[place]] = text));
  return { levels, ranks };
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

export const sortLevels = (levels: Iterable<string>): string[] => rankLevels([...levels]).levels;
