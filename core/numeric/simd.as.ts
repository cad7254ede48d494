// AssemblyScript: what the kernels share.

@inline export function add(a: v128, b: v128): v128 { return f64x2.add(a, b); }
@inline export function sub(a: v128, b: v128): v128 { return f64x2.sub(a, b); }
@inline export function mul(a: v128, b: v128): v128 { return f64x2.mul(a, b); }
@inline export function first(pair: v128): f64 { return f64x2.extract_lane(pair, 0); }
@inline export function second(pair: v128): f64 { return f64x2.extract_lane(pair, 1); }
@inline export function one(address: usize): v128 { return v128.load64_zero(address); }
@inline export function addTo(target: usize, value: v128): void { v128.store(target, add(v128.load(target), value)); }

/** Row `codes[i]` of a table with eight entries a row. */
@inline export function rowOf(table: usize, codes: usize, i: usize): usize { return table + (load<u32>(codes + (i << 2)) << 6); }

/** Room for 3,072 bytes, below the workspace. */
export const SPARE: usize = 16;
