// AssemblyScript: plain solves with a packed lower triangle L, two doubles at a time. Arrays are byte addresses.

@inline function rowOf(factor: usize, row: usize): usize { return factor + ((row * (row + 1)) << 2); }

@inline function dot(a: usize, b: usize, count: usize): f64 {
  let first = f64x2.splat(0), second = first, third = first, fourth = first, i: usize = 0;
  for (const end = (count & ~7) << 3; i < end; i += 64) {
    first = f64x2.add(first, f64x2.mul(v128.load(a + i), v128.load(b + i)));
    second = f64x2.add(second, f64x2.mul(v128.load(a + i, 16), v128.load(b + i, 16)));
    third = f64x2.add(third, f64x2.mul(v128.load(a + i, 32), v128.load(b + i, 32)));
    fourth = f64x2.add(fourth, f64x2.mul(v128.load(a + i, 48), v128.load(b + i, 48)));
  }
  const pair = f64x2.add(f64x2.add(first, second), f64x2.add(third, fourth));
  let total = f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
  for (; i < count << 3; i += 8) total += load<f64>(a + i) * load<f64>(b + i);
  return total;
}

/** target += multiple × values. */
export function addScaled(target: usize, values: usize, multiple: f64, count: usize): void {
  const both = f64x2.splat(multiple);
  let i: usize = 0;
  for (const end = (count & ~7) << 3; i < end; i += 64) {
    const to = target + i, from = values + i;
    v128.store(to, f64x2.add(v128.load(to), f64x2.mul(both, v128.load(from))));
    v128.store(to, f64x2.add(v128.load(to, 16), f64x2.mul(both, v128.load(from, 16))), 16);
    v128.store(to, f64x2.add(v128.load(to, 32), f64x2.mul(both, v128.load(from, 32))), 32);
    v128.store(to, f64x2.add(v128.load(to, 48), f64x2.mul(both, v128.load(from, 48))), 48);
  }
  for (; i < count << 3; i += 8) store<f64>(target + i, load<f64>(target + i) + multiple * load<f64>(values + i));
}

/** L⁻¹ values, in place. */
export function solveLower(factor: usize, values: usize, size: usize): void {
  for (let i: usize = 0; i < size; i++) {
    const row = rowOf(factor, i), at = i << 3;
    store<f64>(values + at, (load<f64>(values + at) - dot(row, values, i)) / load<f64>(row + at));
  }
}

/** L′⁻¹ values, in place. */
export function solveUpper(factor: usize, values: usize, size: usize): void {
  for (let i = size; i-- > 0; ) {
    const row = rowOf(factor, i), at = i << 3, value = load<f64>(values + at) / load<f64>(row + at);
    store<f64>(values + at, value);
    addScaled(values, row, -value, i);
  }
}
