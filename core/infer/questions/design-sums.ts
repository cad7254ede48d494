import { levelCodes } from '../../design/factor';
import type { Layout } from '../../design/layout';
import type { Expression } from '../../formula/expression';
import { wideArray } from '../../numeric/double-double';
import { compile } from '../../table/evaluate';
import { allRows } from '../../table/rows';
import type { Table } from '../../table/table';

// Sums along and down the design rows of one block, over any chosen few of a layout's slots.

/** What a slot or an offset is made of, and the first basis column that it fills. */
export interface Piece {
  value: Expression;
  contrasts: readonly { factor: number; values: number[] }[];
  /** The factors whose levels pick its basis column. */
  factors: readonly number[];
  first: number;
}

/** A piece on each row. Without `cells`, every row is in the first basis column. */
export interface PieceValues {
  values: Float64Array;
  first: number;
  cells?: Int32Array;
}

export function readPieces(layout: Layout, pieces: readonly Piece[], table: Table): PieceValues[] {
  const rows = allRows(table.rowCount);
  const known: Int32Array[] = [];
  const codesOf = (factor: number): Int32Array =>
    (known[factor] ??= levelCodes(layout.factors[factor], { table, rows }));
  const { lo } = wideArray(rows.length);
  return pieces.map(({ value, contrasts, factors, first }) => {
    const values = new Float64Array(rows.length);
    compile(value, table)(rows, { hi: values, lo });
    for (const contrast of contrasts) {
      const codes = codesOf(contrast.factor);
      for (let i = 0; i < rows.length; i++) values[i] *= codes[i] < 0 ? NaN : contrast.values[codes[i]];
    }
    if (!factors.length) return { values, first };
    const cells = new Int32Array(rows.length);
    let stride = 1;
    for (const factor of factors) {
      const codes = codesOf(factor);
      for (let i = 0; i < rows.length; i++) {
        if (codes[i] < 0) values[i] = NaN;
        else cells[i] += stride * codes[i];
      }
      stride *= layout.factors[factor].levels.length;
    }
    return { values, first, cells };
  });
}

/** Adds `sign` times each row's Σ value × coefficient to `out`. */
export function addAlongRows(
  out: Float64Array,
  pieces: readonly PieceValues[],
  coefficients: Float64Array,
  sign = 1,
): void {
  for (const { values, first, cells } of pieces) {
    const only = sign * coefficients[first];
    if (cells)
      for (let i = 0; i < out.length; i++) out[i] += sign * coefficients[first + cells[i]] * values[i];
    else for (let i = 0; i < out.length; i++) out[i] += only * values[i];
  }
}

/** Adds each basis column's Σ value × weight to `sums`. */
export function addDownColumns(
  sums: Float64Array,
  pieces: readonly PieceValues[],
  weights: Float64Array,
): void {
  for (const { values, first, cells } of pieces) {
    let total = 0;
    if (cells) for (let i = 0; i < weights.length; i++) sums[first + cells[i]] += weights[i] * values[i];
    else for (let i = 0; i < weights.length; i++) total += weights[i] * values[i];
    sums[first] += total;
  }
}
