import { sum } from '../numeric/sums';
import { codesIn, type Kernels, type Region, subregion } from '../numeric/workspace';

/** How many columns are swept at once. Their effects for one group fill a line of the cache. */
export const LANES = 8;

/** Each row's group, and `LANES` effects for each group. */
interface Way {
  codes: Int32Array;
  effects: Float64Array;
}

/** What to take off up to `LANES` columns: each one's origin, and then the effects of each row's groups. */
export interface Sweep {
  origins: readonly number[];
  ways: [Way, Way];
  /** The columns that are 0 instead. */
  emptied: readonly number[];
}

/** `columns` count from the first sweep's first. */
export function withEmptied(sweeps: readonly Sweep[], columns: readonly number[]): Sweep[] {
  return sweeps.map((sweep, k) => {
    const first = sum(sweeps.slice(0, k).map(({ origins }) => origins.length));
    const own = columns.map((column) => column - first).filter((j) => j >= 0 && j < sweep.origins.length);
    return { ...sweep, emptied: [...sweep.emptied, ...own] };
  });
}

/** The room that they need in the workspace. */
export const sweepsLength = (sweeps: readonly Sweep[], blockRows: number): number =>
  sum(sweeps.map(({ ways: [a, b] }) => 2 * LANES + a.effects.length + b.effects.length + blockRows));

/** Gives a function that sweeps `size` rows, from place `from` of the pass, in the columns at the address `values`. */
export function openSweeps(
  sweeps: readonly Sweep[],
  {
    kernels,
    room,
    blockRows,
    strideBytes,
  }: { kernels: Kernels; room: Region; blockRows: number; strideBytes: number },
): (values: number, from: number, size: number) => void {
  let used = 0;
  const take = (length: number, values: ArrayLike<number> = []): Region => {
    room.hi.set(values, used);
    used += length;
    return subregion(room, used - length, length);
  };
  const placed = sweeps.map(({ origins, ways, emptied }) => {
    const originsAddress = take(LANES, origins).address;
    take(
      LANES,
      origins.map((_, j) => (emptied.includes(j) ? 0 : 1)),
    );
    const tables = ways.map(({ effects }) => take(effects.length, effects).address);
    return { originsAddress, tables, blocks: ways.map(() => take(blockRows / 2)) };
  });
  return (values, from, size) => {
    let first = values;
    sweeps.forEach(({ origins: { length }, ways }, k) => {
      const { originsAddress, tables, blocks } = placed[k];
      ways.forEach(({ codes }, way) => codesIn(blocks[way]).set(codes.subarray(from, from + size)));
      kernels.sweep(
        originsAddress,
        tables[0],
        blocks[0].address,
        tables[1],
        blocks[1].address,
        first,
        strideBytes,
        length,
        size,
      );
      first += length * strideBytes;
    });
  };
}
