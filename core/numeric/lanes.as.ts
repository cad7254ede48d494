// AssemblyScript: up to eight vectors at once, whose entries lie side by side in rows of eight lanes, and the groups of
// entries that they are averaged over. A group's members run from one of `starts` to the next, and each has a code and a weight.

import { add, addTo, mul, rowOf, sub } from './simd.as';

/** Each of some whole numbers becomes the sum of those before it. */
export function sumEarlier(counts: usize, count: usize): void {
  for (let total: u32 = 0, end = counts + (count << 2); counts < end; counts += 4) {
    const own = load<u32>(counts);
    store<u32>(counts, total);
    total += own;
  }
}

/** Puts each row's code, and its weight unless `rowWeights` is 0, in the `next` place of its group. */
export function placeMembers(codes: usize, weights: usize, next: usize, rowGroups: usize, rowCodes: usize, rowWeights: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const own = next + (load<u32>(rowGroups + (i << 2)) << 2), place = load<u32>(own);
    store<u32>(own, place + 1);
    store<u32>(codes + (place << 2), load<u32>(rowCodes + (i << 2)));
    if (rowWeights) store<f64>(weights + (place << 3), load<f64>(rowWeights + (i << 3)));
  }
}

/**
 * Merges each group's members that share a code, in place. They are read by `bounds`, and the first of `starts` is given.
 * `latest` has, for each code, one more than the last place that it took.
 */
export function mergeMembers(codes: usize, weights: usize, isWeighted: bool, bounds: usize, starts: usize, latest: usize, groups: usize): void {
  let used = load<u32>(starts);
  for (let group: usize = 0; group < groups; group++) {
    const from = used, end = load<u32>(bounds + (group << 2), 4);
    for (let k = load<u32>(bounds + (group << 2)); k < end; k++) {
      const code = load<u32>(codes + (k << 2)), last = load<u32>(latest + (code << 2));
      // All bits set for a new code. A branch here would often be mispredicted.
      const isNew = <u32>(<i32>(last - from - 1) >> 31);
      used -= isNew;
      const place = ((used & isNew) | (last & ~isNew)) - 1;
      let weight = 1.0;
      if (isWeighted) { weight = load<f64>(weights + (k << 3)); store<f64>(weights + (k << 3), 0); }
      store<u32>(codes + (place << 2), code);
      store<u32>(latest + (code << 2), place + 1);
      store<f64>(weights + (place << 3), load<f64>(weights + (place << 3)) + weight);
    }
    store<u32>(starts + (group << 2), used, 4);
  }
}

/**
 * Adds weight × (value − mean) to `sums`, where mean is the group's of `values`, in the first `width` lanes.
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

/** Row i of `rows` += sign × row `codes[i]` of `table`. */
export function addFromRows(rows: usize, table: usize, codes: usize, sign: f64, count: usize): void {
  for (let i: usize = 0; i < count; i++)
    for (let at: usize = 0, from = rowOf(table, codes, i); at < 64; at += 16) addTo(rows + (i << 6) + at, mul(f64x2.splat(sign), v128.load(from + at)));
}

/** Row `codes[i]` of `table` += row i of `rows`. */
export function addToRows(rows: usize, table: usize, codes: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++)
    for (let at: usize = 0, to = rowOf(table, codes, i); at < 64; at += 16) addTo(to + at, v128.load(rows + (i << 6) + at));
}

@inline function scaleOf(scales: usize, i: usize): v128 { return scales ? v128.load64_splat(scales + (i << 3)) : f64x2.splat(1); }

/** In each lane, out = Σ a × b × scale. A row has one of `scales`, unless that is 0. */
export function dotLanes(out: usize, a: usize, b: usize, scales: usize, count: usize): void {
  memory.fill(out, 0, 64);
  for (let i: usize = 0; i < count; i++)
    for (let at: usize = 0, scale = scaleOf(scales, i); at < 64; at += 16)
      addTo(out + at, mul(mul(v128.load(a + (i << 6) + at), scale), v128.load(b + (i << 6) + at)));
}

/** In each lane, target = keep × target + multiple × source × scale. `factors` is a row of keeps and then one of multiples. */
export function mixLanes(target: usize, source: usize, factors: usize, scales: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++)
    for (let at: usize = 0, scale = scaleOf(scales, i); at < 64; at += 16) {
      const own = target + (i << 6) + at, added = mul(mul(v128.load(source + (i << 6) + at), scale), v128.load(factors + at, 64));
      v128.store(own, add(mul(v128.load(own), v128.load(factors + at)), added));
    }
}
