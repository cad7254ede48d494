/** Bytes in each key, the most significant first. */
export const KEY_BYTES = 8;
/** As many as a pass can fill in the processor's cache. */
const MOST_BUCKETS = 2 ** 12;

/** The least and the greatest of byte `k` in the keys. */
function widen(range: Int32Array, places: Uint32Array, keys: Uint8Array, k: number): void {
  for (let i = 0; i < places.length; i++) {
    const byte = keys[KEY_BYTES * places[i] + k];
    if (byte < range[0]) range[0] = byte;
    if (byte > range[1]) range[1] = byte;
  }
}

function addByte(buckets: Uint16Array, keys: Uint8Array, k: number, least: number, weight: number): void {
  for (let place = 0; place < buckets.length; place++)
    buckets[place] += (keys[KEY_BYTES * place + k] - least) * weight;
}

function countInto(starts: Uint32Array, places: Uint32Array, buckets: Uint16Array): void {
  for (let i = 0; i < places.length; i++) starts[buckets[places[i]] + 1]++;
}

function deal(from: Uint32Array, to: Uint32Array, buckets: Uint16Array, starts: Uint32Array): void {
  for (let i = 0; i < from.length; i++) to[starts[buckets[from[i]]]++] = from[i];
}

/**
 * Sorts `places` by their keys, keeping the order of equal ones. Bytes that vary little share a pass,
 * so that six digits take two.
 */
export function sortedByKeys(places: Uint32Array, keys: Uint8Array): Uint32Array {
  if (places.length < 2) return places;
  let [from, to] = [places.slice(), new Uint32Array(places.length)];
  const buckets = new Uint16Array(keys.length / KEY_BYTES);
  let count = 1;
  const pass = (): void => {
    const starts = new Uint32Array(count + 1);
    countInto(starts, places, buckets);
    for (let bucket = 1; bucket < count; bucket++) starts[bucket] += starts[bucket - 1];
    deal(from, to, buckets, starts);
    [from, to, count] = [to, from, 1];
    buckets.fill(0);
  };
  for (let k = KEY_BYTES - 1; k >= 0; k--) {
    const range = Int32Array.of(255, 0);
    widen(range, places, keys, k);
    const width = range[1] - range[0] + 1;
    if (count * width > MOST_BUCKETS) pass();
    if (width > 1) addByte(buckets, keys, k, range[0], count);
    count *= width;
  }
  if (count > 1) pass();
  return from;
}
