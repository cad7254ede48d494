// AssemblyScript: the innermost loops, two doubles at a time. Arguments named after arrays are byte addresses.
// A double-double's low part lies `low` bytes after its high part. Symmetric matrices are packed lower triangles.

import { add, addTo, first, mul, one, second, SPARE, sub } from './simd.as';

export * from './groups.as';
export * from './logarithms.as';

let low: usize = 0;
let exact = false;

export function configure(lowOffset: usize, isExact: bool): void {
  low = lowOffset;
  exact = isExact;
}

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
  let i: usize = 0;
  if (!exact && !factors)
    for (const end = (count & ~7) << 3; i < end; i += 64) {
      addTo(values + i, offset); addTo(values + i + 16, offset); addTo(values + i + 32, offset); addTo(values + i + 48, offset);
    }
  for (; i < count << 3; i += 16) {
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
const TILE: usize = SPARE;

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
