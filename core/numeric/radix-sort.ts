/** Bytes in each key, the most significant first. */
export const KEY_BYTES = 8;

/** Sorts `places` by their keys, keeping the order of equal ones. It takes one pass for each byte that varies. */
export function sortedByKeys(places: Uint32Array, keys: Uint8Array): Uint32Array {
  let from: Uint32Array = places.slice();
  let to: Uint32Array = new Uint32Array(places.length);
  const bytes = new Uint8Array(keys.length / KEY_BYTES);
  for (let k = KEY_BYTES - 1; k >= 0; k--) {
    const starts = new Uint32Array(257);
    for (let i = 0; i < places.length; i++) {
      const place = places[i];
      bytes[place] = keys[KEY_BYTES * place + k];
      starts[bytes[place] + 1]++;
    }
    if (starts.includes(places.length)) continue;
    for (let byte = 1; byte < 256; byte++) starts[byte] += starts[byte - 1];
    for (let i = 0; i < from.length; i++) to[starts[bytes[from[i]]]++] = from[i];
    const sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}
