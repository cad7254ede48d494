import { checkpoint } from '../runtime/host';
import { copyInto, copyOf, store, Wide, type WideArray, wideArray } from './double-double';
import { dotProducts, packedIndex, packedLength } from './symmetric';
import { openWorkspace } from './workspace';

/** A column regressed on the kept columns before it. */
interface Remainder {
  column: number;
  /** Its row of L: its coordinates along the kept columns, once those are made orthogonal. */
  coordinates: WideArray;
  /** The sum of squares that they leave of it. */
  leftOver: number;
}

/** A = LDLᵀ on the kept columns, with L unit lower triangular. */
export interface Factor {
  kept: number[];
  /** Packed. Its diagonal holds D. */
  triangle: WideArray;
  /** The columns that were not kept, in order. */
  remainders: Remainder[];
  exact: boolean;
}

/**
 * Factorises the given columns of a cross-product matrix in their order, without pivoting, so that which
 * columns are aliased is predictable. `keep` decides from what earlier columns leave of each one.
 */
export function factorize(
  matrix: WideArray,
  columns: readonly number[],
  exact: boolean,
  keep: (column: number, leftOver: number) => boolean,
): Factor {
  const size = columns.length;
  const { kernels, regions } = openWorkspace({ triangle: packedLength(size), scaled: size, total: 1 }, exact);
  const { triangle, scaled } = regions;
  const dot = dotProducts(kernels, regions.total);
  const kept: number[] = [];
  const remainders: Remainder[] = [];
  const value = new Wide();
  const reduced = (a: number, b: number, row: number, count: number): Wide => {
    const known = dot(scaled, 0, triangle, row, count);
    const at = packedIndex(a, b);
    return value.set(matrix.hi[at], matrix.lo[at]).add(-known.hi, -known.lo);
  };
  for (const column of columns) {
    checkpoint();
    const rank = kept.length;
    const row = packedLength(rank);
    for (let k = 0; k < rank; k++) {
      store(scaled, k, reduced(column, kept[k], packedLength(k), k));
      const pivot = packedIndex(k, k);
      store(triangle, row + k, value.divide(triangle.hi[pivot], triangle.lo[pivot]));
    }
    store(triangle, row + rank, reduced(column, column, row, rank));
    const leftOver = value.hi;
    if (keep(column, leftOver)) kept.push(column);
    else remainders.push({ column, coordinates: copyOf(triangle, row, row + rank), leftOver });
  }
  return { kept, triangle: copyOf(triangle, 0, packedLength(kept.length)), remainders, exact };
}

interface Inversion {
  /** A⁻¹ on the kept columns, packed. */
  inverse: WideArray;
  /** For each remainder, its regression coefficients on the kept columns. */
  coefficients: WideArray[];
}

export function invert({ kept, triangle: factor, remainders, exact }: Factor): Inversion {
  const rank = kept.length;
  const lengths = { triangle: packedLength(rank), upper: packedLength(rank), vector: rank, total: 1 };
  const { kernels, regions } = openWorkspace(lengths, exact);
  const { triangle, upper, vector } = regions;
  const dot = dotProducts(kernels, regions.total);
  copyInto(triangle, factor);
  // Row c of `upper` is column c of L⁻¹, from its diagonal down.
  const start = (c: number): number => packedLength(rank) - packedLength(rank - c);
  for (let c = 0; c < rank; c++) {
    checkpoint();
    upper.hi[start(c)] = 1;
    for (let r = c + 1; r < rank; r++)
      store(upper, start(c) + r - c, dot(triangle, packedIndex(r, c), upper, start(c), r - c).multiply(-1));
  }
  const inverse = wideArray(packedLength(rank));
  const value = new Wide();
  for (let a = 0; a < rank; a++) {
    checkpoint();
    for (let r = a; r < rank; r++) {
      const [entry, pivot] = [start(a) + r - a, packedIndex(r, r)];
      store(
        vector,
        r,
        value.set(upper.hi[entry], upper.lo[entry]).divide(triangle.hi[pivot], triangle.lo[pivot]),
      );
    }
    for (let b = 0; b <= a; b++)
      store(inverse, packedIndex(a, b), dot(vector, a, upper, start(b) + a - b, rank - a));
  }
  const coefficients = remainders.map(({ coordinates }) => {
    const solved = wideArray(rank);
    const count = coordinates.hi.length;
    copyInto(vector, coordinates);
    for (let c = 0; c < count; c++) store(solved, c, dot(vector, c, upper, start(c), count - c));
    return solved;
  });
  return { inverse, coefficients };
}
