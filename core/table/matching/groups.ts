/** Things numbered from 0, so that equal things have one number. */
export interface Groups {
  codes: Int32Array;
  count: number;
}

/** Spreads the bits of a 32-bit integer: MurmurHash3's finaliser. */
export function scrambled(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Groups keys by their bits, in an open hash table: a Map is too slow for millions of doubles, and holds only 2²⁴. */
export function groupsOf(keys: Float64Array): Groups {
  const words = new Int32Array(keys.buffer, keys.byteOffset, 2 * keys.length);
  const mask = 2 ** Math.ceil(Math.log2(1.5 * keys.length + 2)) - 1;
  const firsts = new Int32Array(mask + 1).fill(-1);
  const codes = new Int32Array(keys.length);
  let count = 0;
  for (let i = 0; i < keys.length; i++) {
    const low = words[2 * i];
    const high = words[2 * i + 1];
    let slot = scrambled(low ^ scrambled(high)) & mask;
    while (firsts[slot] >= 0 && (words[2 * firsts[slot]] !== low || words[2 * firsts[slot] + 1] !== high))
      slot = (slot + 1) & mask;
    if (firsts[slot] < 0) firsts[slot] = i;
    codes[i] = firsts[slot] === i ? count++ : codes[firsts[slot]];
  }
  return { codes, count };
}

/** How often each group occurs from `start` up to `end`. Negative codes are in no group. */
export function sizesOf({ codes, count }: Groups, start: number, end: number): Int32Array {
  const sizes = new Int32Array(count);
  for (let i = start; i < end; i++) if (codes[i] >= 0) sizes[codes[i]]++;
  return sizes;
}

/** Visits each group that has just one member before `split`, and just one from there on. */
export function forLonePairs(
  { codes, count }: Groups,
  split: number,
  visit: (first: number, second: number) => void,
): void {
  const loneMembers = (start: number, end: number): Int32Array => {
    const members = new Int32Array(count).fill(-1);
    for (let i = start; i < end; i++)
      if (codes[i] >= 0) members[codes[i]] = members[codes[i]] === -1 ? i : -2;
    return members;
  };
  const firsts = loneMembers(0, split);
  const seconds = loneMembers(split, codes.length);
  for (let code = 0; code < count; code++)
    if (firsts[code] >= 0 && seconds[code] >= 0) visit(firsts[code], seconds[code]);
}
