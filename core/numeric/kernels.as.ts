// AssemblyScript: the innermost loops, two doubles at a time. Arguments named after arrays are byte addresses.
// A double-double's low part lies `low` bytes after its high part. Symmetric matrices are packed lower triangles.

let low: usize = 0;
let exact = false;

export function configure(lowOffset: usize, isExact: bool): void {
  low = lowOffset;
  exact = isExact;
}

@inline function add(a: v128, b: v128): v128 { return f64x2.add(a, b); }
@inline function sub(a: v128, b: v128): v128 { return f64x2.sub(a, b); }
@inline function mul(a: v128, b: v128): v128 { return f64x2.mul(a, b); }
@inline function first(pair: v128): f64 { return f64x2.extract_lane(pair, 0); }
@inline function second(pair: v128): f64 { return f64x2.extract_lane(pair, 1); }
@inline function packed(row: usize, column: usize): usize { return (((row * (row + 1)) >> 1) + column) << 3; }

@inline function highHalf(a: v128): v128 {
  const big = mul(a, f64x2.splat(134217729));
  return sub(big, sub(big, a));
}

/** What rounding took from `product` = a × b, plus the low parts' share (Dekker). */
@inline function productError(a: v128, aLow: v128, b: v128, bLow: v128, product: v128): v128 {
  const a1 = highHalf(a), a2 = sub(a, a1), b1 = highHalf(b), b2 = sub(b, b1);
  const error = add(add(add(sub(mul(a1, b1), product), mul(a1, b2)), mul(a2, b1)), mul(a2, b2));
  return add(error, add(mul(a, bLow), mul(aLow, b)));
}

/** What rounding took from `sum` = a + b (Knuth). */
@inline function sumError(a: v128, b: v128, sum: v128): v128 {
  const share = sub(sum, a);
  return add(sub(a, sub(sum, share)), sub(b, share));
}

@inline function one(address: usize): v128 { return v128.load64_zero(address); }

/** Adds the first lanes of hi + lo to the double-double at `target`. */
@inline function accumulate(target: usize, hi: v128, lo: v128): void {
  const before = one(target);
  const sum = add(before, hi);
  const rest = add(sumError(before, hi, sum), add(one(target + low), lo));
  const rounded = add(sum, rest);
  store<f64>(target, first(rounded));
  store<f64>(target + low, first(sub(rest, sub(rounded, sum))));
}

@inline function accumulateProduct(target: usize, a: v128, aLow: v128, b: v128, bLow: v128): void {
  const product = mul(a, b);
  accumulate(target, product, productError(a, aLow, b, bLow, product));
}

/** Adds a double to a sum whose rounding errors collect in its low part. */
@inline function compensate(target: usize, value: v128): void {
  const before = one(target);
  const sum = add(before, value);
  store<f64>(target, first(sum));
  store<f64>(target + low, load<f64>(target + low) + first(sumError(before, value, sum)));
}

@inline function across(pair: v128): v128 { return f64x2.splat(first(pair) + second(pair)); }

/** target += a · b. */
export function dot(target: usize, a: usize, b: usize, count: usize): void {
  const end = (count & ~1) << 3;
  let hi = f64x2.splat(0), lo = hi, i: usize = 0;
  if (exact) {
    for (; i < end; i += 16) {
      const x = v128.load(a + i), y = v128.load(b + i), product = mul(x, y), sum = add(hi, product);
      const error = productError(x, v128.load(a + i + low), y, v128.load(b + i + low), product);
      const rest = add(sumError(hi, product, sum), add(lo, error));
      hi = add(sum, rest);
      lo = sub(rest, sub(hi, sum));
    }
  } else {
    let other = hi;
    for (; i + 16 < end; i += 32) {
      hi = add(hi, mul(v128.load(a + i), v128.load(b + i)));
      other = add(other, mul(v128.load(a + i, 16), v128.load(b + i, 16)));
    }
    hi = add(hi, other);
  }
  accumulate(target, hi, lo);
  accumulate(target, f64x2.splat(second(hi)), f64x2.splat(second(lo)));
  for (; i < count << 3; i += 8) accumulateProduct(target, one(a + i), one(a + i + low), one(b + i), one(b + i + low));
}

/** values = (values − shift) × factors, on `count` values rounded up to even. A `factors` of 0 means none. */
export function shiftAndScale(values: usize, count: usize, shift: f64, factors: usize): void {
  const offset = f64x2.splat(-shift), zero = f64x2.splat(0);
  for (let i: usize = 0; i < count << 3; i += 16) {
    const before = v128.load(values + i), shifted = add(before, offset);
    const factor = factors ? v128.load(factors + i) : f64x2.splat(1);
    const scaled = mul(shifted, factor);
    v128.store(values + i, scaled);
    if (!exact) continue;
    const rest = add(sumError(before, offset, shifted), v128.load(values + i + low));
    const error = productError(shifted, rest, factor, zero, scaled), sum = add(scaled, error);
    v128.store(values + i, sum);
    v128.store(values + i + low, sumError(scaled, error, sum));
  }
}

/** Where a tile's sums wait. Adding them up straight from registers makes V8 spill them in the loop, at twice the time. */
const TILE: usize = 16;

/** Nine sums at once, so that each value loaded serves three products. */
function addTile(sums: usize, row: usize, column: usize, a: usize, b: usize, stride: usize, count: usize): void {
  let s00 = f64x2.splat(0), s01 = s00, s02 = s00, s10 = s00, s11 = s00, s12 = s00, s20 = s00, s21 = s00, s22 = s00;
  for (const end = a + (count << 3); a < end; a += 16, b += 16) {
    const b0 = v128.load(b), b1 = v128.load(b + stride), b2 = v128.load(b + 2 * stride);
    let x = v128.load(a);
    s00 = add(s00, mul(x, b0)); s01 = add(s01, mul(x, b1)); s02 = add(s02, mul(x, b2));
    x = v128.load(a + stride);
    s10 = add(s10, mul(x, b0)); s11 = add(s11, mul(x, b1)); s12 = add(s12, mul(x, b2));
    x = v128.load(a + 2 * stride);
    s20 = add(s20, mul(x, b0)); s21 = add(s21, mul(x, b1)); s22 = add(s22, mul(x, b2));
  }
  v128.store(TILE, s00); v128.store(TILE + 16, s01); v128.store(TILE + 32, s02);
  v128.store(TILE + 48, s10); v128.store(TILE + 64, s11); v128.store(TILE + 80, s12);
  v128.store(TILE + 96, s20); v128.store(TILE + 112, s21); v128.store(TILE + 128, s22);
  for (let i: usize = 0; i < 3; i++)
    for (let j: usize = 0; j < 3 && column + j <= row + i; j++)
      compensate(sums + packed(row + i, column + j), across(v128.load(TILE + 48 * i + 16 * j)));
}

/** Plain sums run over this many rows, which bounds their rounding and keeps the columns in the nearest cache. */
const RUN: usize = 256;

/** sums += XᵀX for `width` columns `stride` bytes apart. `count` is even. */
export function crossProducts(sums: usize, values: usize, stride: usize, width: usize, count: usize): void {
  const tiled: usize = exact ? 0 : width - (width % 3);
  for (let from: usize = 0; from < count; from += RUN) {
    const x = values + (from << 3), size = min(RUN, count - from);
    for (let row: usize = 0; row < tiled; row += 3)
      for (let column: usize = 0; column <= row; column += 3)
        addTile(sums, row, column, x + row * stride, x + column * stride, stride, size);
    for (let row = tiled; row < width; row++)
      for (let column: usize = 0; column <= row; column++)
        dot(sums + packed(row, column), x + row * stride, x + column * stride, size);
  }
}

/** As `scatter` in plain doubles, against the first `width` columns at once. `width` is even. */
export function scatterAcross(sums: usize, rowCodes: usize, a: usize, values: usize, stride: usize, width: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const factor = v128.load64_splat(a + (i << 3));
    let target = sums + packed(load<u32>(rowCodes + (i << 2)), 0), x = values + (i << 3);
    for (const end = target + (width << 3); target < end; target += 16, x += 2 * stride) {
      const value = mul(factor, v128.load64_lane(x + stride, one(x), 1));
      const before = v128.load(target), sum = add(before, value);
      v128.store(target, sum);
      v128.store(target + low, add(v128.load(target + low), sumError(before, value, sum)));
    }
  }
}

/** For each row i: sums[rowCodes[i], columnCodes[i]] += a[i] × b[i]. This is how indicators are counted. */
export function scatter(sums: usize, rowCodes: usize, a: usize, columnCodes: usize, b: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const target = sums + packed(load<u32>(rowCodes + (i << 2)), load<u32>(columnCodes + (i << 2)));
    const x = a + (i << 3), y = b + (i << 3);
    if (exact) accumulateProduct(target, one(x), one(x + low), one(y), one(y + low));
    else compensate(target, mul(one(x), one(y)));
  }
}

/** For each row i: out[i] += matrix[rowCodes[i], columnCodes[i]] × a[i] × b[i]. */
export function collect(out: usize, matrix: usize, rowCodes: usize, a: usize, columnCodes: usize, b: usize, count: usize): void {
  for (let i: usize = 0; i < count; i++) {
    const entry = matrix + packed(load<u32>(rowCodes + (i << 2)), load<u32>(columnCodes + (i << 2)));
    const x = a + (i << 3), y = b + (i << 3), target = out + (i << 3), product = mul(one(x), one(y));
    if (exact) {
      const error = productError(one(x), one(x + low), one(y), one(y + low), product);
      accumulateProduct(target, product, error, one(entry), one(entry + low));
    } else store<f64>(target, load<f64>(target) + load<f64>(entry) * first(product));
  }
}

/**
 * In plain doubles, eight rows at a time. Linear: out += x₀ Σ weights[b] x_b, where x₀ is the constant.
 * Quadratic: out += Σ x_a Σ weights[a, b] x_b over b ≤ a.
 */
export function addForm(out: usize, weights: usize, isQuadratic: bool, values: usize, stride: usize, width: usize, count: usize): void {
  const height: usize = isQuadratic ? width : 1;
  for (let i: usize = 0; i < count << 3; i += 64) {
    let o0 = v128.load(out + i), o1 = v128.load(out + i, 16), o2 = v128.load(out + i, 32), o3 = v128.load(out + i, 48);
    for (let a: usize = 0, weight = weights; a < height; a++) {
      let t0 = f64x2.splat(0), t1 = t0, t2 = t0, t3 = t0, x = values + i;
      for (const end = weight + ((isQuadratic ? a + 1 : width) << 3); weight < end; weight += 8, x += stride) {
        const w = v128.load64_splat(weight);
        t0 = add(t0, mul(w, v128.load(x)));
        t1 = add(t1, mul(w, v128.load(x, 16)));
        t2 = add(t2, mul(w, v128.load(x, 32)));
        t3 = add(t3, mul(w, v128.load(x, 48)));
      }
      x = values + i + a * stride;
      o0 = add(o0, mul(t0, v128.load(x)));
      o1 = add(o1, mul(t1, v128.load(x, 16)));
      o2 = add(o2, mul(t2, v128.load(x, 32)));
      o3 = add(o3, mul(t3, v128.load(x, 48)));
    }
    v128.store(out + i, o0);
    v128.store(out + i, o1, 16);
    v128.store(out + i, o2, 32);
    v128.store(out + i, o3, 48);
  }
}

// Exported only so that they stay in memory: V8 rebuilds a literal vector, in several steps, each time it is used.
export let ONE = f64x2.splat(1), TWO = f64x2.splat(2), HALF = f64x2.splat(0.5);
export let ROOT_OFFSET = i64x2.splat(0x3ff0000000000000 - 0x3fe6a09e667f3bcd);
export let TWO_TO_52 = f64x2.splat(4503599627370496), BIASED = f64x2.splat(4503599627370496 + 1023);
export let LEAST = f64x2.splat(f64.MIN_NORMAL_VALUE), GREATEST = f64x2.splat(f64.MAX_VALUE);
// ln 2 in two parts, the first short enough that k times it is exact.
export let LN2_HIGH = f64x2.splat(0.6931471803691238), LN2_LOW = f64x2.splat(1.9082149292705877e-10);
export let C3 = f64x2.splat(2.0 / 3), C5 = f64x2.splat(2.0 / 5), C7 = f64x2.splat(2.0 / 7), C9 = f64x2.splat(2.0 / 9);
export let C11 = f64x2.splat(2.0 / 11), C13 = f64x2.splat(2.0 / 13), C15 = f64x2.splat(2.0 / 15);
export let C17 = f64x2.splat(2.0 / 17), C19 = f64x2.splat(2.0 / 19), C21 = f64x2.splat(2.0 / 21);

/** ln(2ᵏ(1 + f)) = k ln 2 + 2 atanh(s), with s = f/(2 + f) and 1 + f within √2 of 1. Good to a unit in the last place. */
@inline function logOfNormal(x: v128): v128 {
  const exponent = i64x2.shr_u(i64x2.add(x, ROOT_OFFSET), 52);
  const k = sub(v128.or(exponent, TWO_TO_52), BIASED);
  const f = sub(i64x2.add(i64x2.sub(x, i64x2.shl(exponent, 52)), ONE), ONE);
  const s = f64x2.div(f, add(f, TWO)), z = mul(s, s), z2 = mul(z, z), z4 = mul(z2, z2);
  const early = add(add(C3, mul(z, C5)), mul(z2, add(C7, mul(z, C9))));
  const late = add(add(add(C11, mul(z, C13)), mul(z2, add(C15, mul(z, C17)))), mul(z4, add(C19, mul(z, C21))));
  const series = mul(z, add(early, mul(z4, late))), half = mul(HALF, mul(f, f));
  const small = add(mul(s, add(half, series)), mul(k, LN2_LOW));
  return add(mul(k, LN2_HIGH), sub(f, sub(half, small)));
}

/** Natural logarithms in place, of `count` values rounded up to even. */
export function logarithms(values: usize, count: usize): void {
  const end = values + (count << 3);
  let isNormal = i64x2.splat(-1);
  for (let at = values; at < end; at += 16)
    isNormal = v128.and(isNormal, v128.and(f64x2.ge(v128.load(at), LEAST), f64x2.le(v128.load(at), GREATEST)));
  if (i64x2.all_true(isNormal)) for (let at = values; at < end; at += 16) v128.store(at, logOfNormal(v128.load(at)));
  else for (let at = values; at < end; at += 8) store<f64>(at, logOfAny(load<f64>(at)));
}

function logOfAny(x: f64): f64 {
  if (!(x > 0 && x < Infinity)) return x == 0 ? -Infinity : x > 0 ? x : NaN;
  const doublings = x < f64.MIN_NORMAL_VALUE ? 64.0 : 0.0;
  return first(logOfNormal(f64x2.splat(doublings ? x * 18446744073709551616.0 : x))) - doublings * Math.LN2;
}

@inline function addTo(target: usize, value: v128): void { v128.store(target, add(v128.load(target), value)); }

/** Brings a table's rows into the cache. In so short a loop the processor waits for many at once. */
@inline function fetchRows(table: usize, size: usize, codes: usize, count: usize): void {
  let seen: u32 = 0;
  for (let i: usize = 0; i < count; i++) seen |= load<u32>(table + ((load<u32>(codes + (i << 2)) * size) << 3));
  store<u32>(TILE, seen);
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

@inline function rowOf(table: usize, codes: usize, i: usize): usize { return table + (load<u32>(codes + (i << 2)) << 6); }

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
 * For eight vectors at once, whose entries lie side by side. A group's members run from one of `starts` to the next,
 * and each has a code and a weight. Adds weight × (value − mean) to `sums`, where mean is the group's of `values`.
 * Unless `totals` is 0, each group's sum starts from its entry there, which is replaced by its mean.
 */
export function departures(sums: usize, values: usize, totals: usize, starts: usize, codes: usize, weights: usize, groups: usize): void {
  for (let group: usize = 0; group < groups; group++) {
    const from: usize = load<u32>(starts + (group << 2)), to: usize = load<u32>(starts + (group << 2), 4);
    if (!totals && to - from < 2) continue;
    const own = totals + (group << 6);
    let total = f64x2.splat(0), a = total, b = total, c = total, d = total;
    if (totals) { a = v128.load(own); b = v128.load(own, 16); c = v128.load(own, 32); d = v128.load(own, 48); }
    for (let k = from; k < to; k++) {
      const weight = v128.load64_splat(weights + (k << 3)), x = values + (load<u32>(codes + (k << 2)) << 6);
      total = add(total, weight);
      a = add(a, mul(weight, v128.load(x))); b = add(b, mul(weight, v128.load(x, 16)));
      c = add(c, mul(weight, v128.load(x, 32))); d = add(d, mul(weight, v128.load(x, 48)));
    }
    const share = f64x2.div(f64x2.splat(1), total);
    a = mul(a, share); b = mul(b, share); c = mul(c, share); d = mul(d, share);
    if (totals) { v128.store(own, a); v128.store(own, b, 16); v128.store(own, c, 32); v128.store(own, d, 48); }
    for (let k = from; k < to; k++) {
      const weight = v128.load64_splat(weights + (k << 3)), at: usize = load<u32>(codes + (k << 2)) << 6, x = values + at;
      addTo(sums + at, mul(weight, sub(v128.load(x), a)));
      addTo(sums + at + 16, mul(weight, sub(v128.load(x, 16), b)));
      addTo(sums + at + 32, mul(weight, sub(v128.load(x, 32), c)));
      addTo(sums + at + 48, mul(weight, sub(v128.load(x, 48), d)));
    }
  }
}
