// AssemblyScript: sums and effects by group. Arguments named after arrays are byte addresses.

import { add, addTo, first, mul, one, rowOf, SPARE, sub } from './simd.as';

/** Brings a table's rows into the cache. In so short a loop the processor waits for many at once. */
@inline function fetchRows(table: usize, size: usize, codes: usize, count: usize): void {
  let seen: u32 = 0;
  for (let i: usize = 0; i < count; i++) {
    const row = table + ((load<u32>(codes + (i << 2)) * size) << 3);
    seen |= load<u32>(row) | load<u32>(row + (size << 3) - 4);
  }
  store<u32>(SPARE, seen);
}

/** Row `codes[i]` of `sums`, whose rows have `size` entries, += scales[i] × row i of `width` columns. */
export function addByCode(sums: usize, size: usize, codes: usize, scales: usize, values: usize, stride: usize, width: usize, count: usize): void {
  fetchRows(sums, size, codes, count);
  for (let i: usize = 0; i < count; i++) {
    const scale = v128.load64_splat(scales + (i << 3));
    let target = sums + ((load<u32>(codes + (i << 2)) * size) << 3), x = values + (i << 3);
    for (const end = target + ((width & ~1) << 3); target < end; target += 16, x += 2 * stride)
      addTo(target, mul(scale, v128.load64_lane(x + stride, one(x), 1)));
    if (width & 1) store<f64>(target, load<f64>(target) + first(scale) * load<f64>(x));
  }
}

/** x = (x − origin − effect) × factor for two rows, where the column's factor lies eight entries after its origin. */
@inline function sweepPair(x: usize, origin: usize, effect: v128): void {
  v128.store(x, mul(sub(sub(v128.load(x), v128.load64_splat(origin)), effect), v128.load64_splat(origin, 64)));
}

/** Takes off up to eight columns their origins, and each row's effects in two tables of eight entries a row. `count` is rounded up to even. */
export function sweep(origins: usize, a: usize, aCodes: usize, b: usize, bCodes: usize, values: usize, stride: usize, width: usize, count: usize): void {
  fetchRows(a, 8, aCodes, count);
  for (let i: usize = 0; i < count; i += 2) {
    const a0 = rowOf(a, aCodes, i), a1 = rowOf(a, aCodes, i + 1), b0 = rowOf(b, bCodes, i), b1 = rowOf(b, bCodes, i + 1);
    for (let at: usize = 0, x = values + (i << 3); at < width << 3; at += 16, x += 2 * stride) {
      const upper = add(v128.load(a0 + at), v128.load(b0 + at)), lower = add(v128.load(a1 + at), v128.load(b1 + at));
      sweepPair(x, origins + at, f64x2.shuffle(upper, lower, 0, 2));
      if (at + 8 < width << 3) sweepPair(x + stride, origins + at + 8, f64x2.shuffle(upper, lower, 1, 3));
    }
  }
}
