// AssemblyScript: logarithms, two at a time. The polynomial is Remez's best.

import { add, first, mul, SPARE, sub } from './simd.as';

// Exported only so that they stay in memory: V8 rebuilds a literal vector, in several steps, each time it is used.
export let ONE = f64x2.splat(1), TWO = f64x2.splat(2), HALF = f64x2.splat(0.5);
export let ROOT_OFFSET = i64x2.splat(0x3ff0000000000000 - 0x3fe6a09e667f3bcd);
export let TWO_TO_52 = f64x2.splat(4503599627370496), BIASED = f64x2.splat(4503599627370496 + 1023);
export let LEAST = f64x2.splat(f64.MIN_NORMAL_VALUE), GREATEST = f64x2.splat(f64.MAX_VALUE);
// ln 2 in two parts, the first short enough that k times it is exact.
export let LN2_HIGH = f64x2.splat(0.6931471803691238), LN2_LOW = f64x2.splat(1.9082149292705877e-10);
export let L0 = f64x2.splat(0.6666666666666734), L1 = f64x2.splat(0.3999999999941432), L2 = f64x2.splat(0.2857142874247476);
export let L3 = f64x2.splat(0.22222198563498968), L4 = f64x2.splat(0.18183564865926277), L5 = f64x2.splat(0.15314035855298982);
export let L6 = f64x2.splat(0.14796105232926152);

/** The bytes of a run of values. Its k, f and s wait in three such stretches: two short loops overlap far better than one long. */
const RUN: usize = 1024;

/** x = 2ᵏ(1 + f), with 1 + f within √2 of 1, and s = f/(2 + f). */
@inline function reduce(x: v128, at: usize): void {
  const exponent = i64x2.shr_u(i64x2.add(x, ROOT_OFFSET), 52);
  const f = sub(i64x2.add(i64x2.sub(x, i64x2.shl(exponent, 52)), ONE), ONE);
  v128.store(at, sub(v128.or(exponent, TWO_TO_52), BIASED), SPARE);
  v128.store(at, f, SPARE + RUN);
  v128.store(at, f64x2.div(f, add(f, TWO)), SPARE + 2 * RUN);
}

/** ln x = k ln 2 + 2 atanh(s). Good to a unit in the last place. */
@inline function logOfReduced(at: usize): v128 {
  const s = v128.load(at, SPARE + 2 * RUN), z = mul(s, s), z2 = mul(z, z);
  const early = add(add(L0, mul(z, L1)), mul(z2, add(L2, mul(z, L3))));
  const series = mul(z, add(early, mul(mul(z2, z2), add(add(L4, mul(z, L5)), mul(z2, L6)))));
  const k = v128.load(at, SPARE), f = v128.load(at, SPARE + RUN), half = mul(HALF, mul(f, f));
  const small = add(mul(s, add(half, series)), mul(k, LN2_LOW));
  return add(mul(k, LN2_HIGH), sub(f, sub(half, small)));
}

/** Natural logarithms in place, of `count` values rounded up to even. */
export function logarithms(values: usize, count: usize): void {
  for (const end = values + (count << 3); values < end; values += RUN) {
    const size = min(RUN, end - values);
    let isNormal = i64x2.splat(-1);
    for (let at: usize = 0; at < size; at += 16) {
      const x = v128.load(values + at);
      isNormal = v128.and(isNormal, v128.and(f64x2.ge(x, LEAST), f64x2.le(x, GREATEST)));
      reduce(x, at);
    }
    if (i64x2.all_true(isNormal)) for (let at: usize = 0; at < size; at += 16) v128.store(values + at, logOfReduced(at));
    else for (let at = values; at < values + size; at += 8) store<f64>(at, logOfAny(load<f64>(at)));
  }
}

function logOfAny(x: f64): f64 {
  if (!(x > 0 && x < Infinity)) return x == 0 ? -Infinity : x > 0 ? x : NaN;
  const doublings = x < f64.MIN_NORMAL_VALUE ? 64.0 : 0.0;
  reduce(f64x2.splat(doublings ? x * 18446744073709551616.0 : x), 0);
  return first(logOfReduced(0)) - doublings * Math.LN2;
}
