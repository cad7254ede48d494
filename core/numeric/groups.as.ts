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

/**
 * For up to eight vectors at once, whose entries lie side by side in lanes. A group's members run from one of `starts` to the next,
 * and each has a code and a weight. Adds weight × (value − mean) to `sums`, where mean is the group's of `values`, in the first `width` lanes.
 * Unless `totals` is 0, each group's sum starts from its row there. If `sums` is 0, the mean replaces that row instead.
 */
export function departures(sums: usize, values: usize, totals: usize, starts: usize, codes: usize, weights: usize, width: usize, groups: usize): void {
  for (let group: usize = 0; group < groups; group++) {
    const from: usize = load<u32>(starts + (group << 2)), to: usize = load<u32>(starts + (group << 2), 4);
    if (!totals && to - from < 2) continue;
    const own = totals + (group << 6);
    let total = f64x2.splat(0), a = total, b = total, c = total, d = total;
    if (totals) { a = v128.load(own); b = v128.load(own, 16); c = v128.load(own, 32); d = v128.load(own, 48); }
    for (let k = from; k < to; k++) {
      const weight = v128.load64_splat(weights + (k << 3)), x = rowOf(values, codes, k);
      total = add(total, weight);
      a = add(a, mul(weight, v128.load(x))); b = add(b, mul(weight, v128.load(x, 16)));
      if (width > 4) c = add(c, mul(weight, v128.load(x, 32)));
      if (width > 6) d = add(d, mul(weight, v128.load(x, 48)));
    }
    const share = f64x2.div(f64x2.splat(1), total);
    a = mul(a, share); b = mul(b, share); c = mul(c, share); d = mul(d, share);
    if (!sums) { v128.store(own, a); v128.store(own, b, 16); v128.store(own, c, 32); v128.store(own, d, 48); continue; }
    for (let k = from; k < to; k++) {
      const weight = v128.load64_splat(weights + (k << 3)), x = rowOf(values, codes, k), sum = x - values + sums;
      v128.store(sum, add(v128.load(sum), mul(weight, sub(v128.load(x), a))));
      v128.store(sum, add(v128.load(sum, 16), mul(weight, sub(v128.load(x, 16), b))), 16);
      if (width > 4) v128.store(sum, add(v128.load(sum, 32), mul(weight, sub(v128.load(x, 32), c))), 32);
      if (width > 6) v128.store(sum, add(v128.load(sum, 48), mul(weight, sub(v128.load(x, 48), d))), 48);
    }
  }
}
