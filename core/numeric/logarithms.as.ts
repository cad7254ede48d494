// AssemblyScript: logarithms, two at a time.

import { add, first, mul, sub } from './simd.as';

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
