import { inputsIn, spelledOut } from '../../design/inputs';
import { type Layout, layoutOf } from '../../design/layout';
import { literal } from '../../formula/expression';
import { toBasis } from '../../linear/row-pass';
import type { Fit, Link } from '../../model/fit';
import { checkpoint } from '../../runtime/host';
import { withComputed, withDependents } from '../../table/computed';
import { keepRows, withValues } from '../../table/edit';
import { forEachBlock } from '../../table/evaluate';
import { columnNamed, type Table } from '../../table/table';
import { tangent } from './combinations';
import { derivative } from './derivative';
import { addAlongRows, addDownColumns, type Piece, type PieceValues, readPieces } from './design-sums';

/** The mean prediction with a column at this stored value in every row, or without one, the mean slope in that column. */
export interface Change {
  name: string;
  stored?: number;
}

const BLOCK_ROWS = 8192;

/** The layout's slots, and the offset as one more whose basis column follows theirs. */
function piecesOf({ plan: { offset } }: Fit, { dense, sparse, basisSize }: Layout): Piece[] {
  return [
    ...dense.map(({ value, contrasts }, first) => ({ value, contrasts, factors: [], first })),
    ...sparse.map(({ value, factors, offset: first }) => ({
      value: value ?? literal(1),
      contrasts: [],
      factors,
      first,
    })),
    ...(offset ? [{ value: offset, contrasts: [], factors: [], first: basisSize }] : []),
  ];
}

/** Computed columns follow, unless they are inputs themselves. */
function withConstant({ plan }: Fit, table: Table, name: string, stored: number): Table {
  const old = columnNamed(table, name);
  const column =
    old.kind === 'categorical'
      ? { ...old, codes: new Int32Array(table.rowCount).fill(stored) }
      : withValues(old, new Float64Array(table.rowCount).fill(stored));
  const stale = withDependents(table, [name]);
  for (const input of plan.inputs) if (input !== name) stale.delete(input);
  const others = table.columns.filter((other) => !stale.has(other.name));
  return withComputed({ ...table, columns: [...others, column] }, table, plan.lineage);
}

/** A change's sums over the rows so far: of its value, and of its gradient in the basis. */
interface Tally extends Change {
  /** Which of the model's pieces move, and what they become. */
  moves: boolean[];
  moved: Piece[];
  value: number;
  sums: Float64Array;
}

function openTally(fit: Fit, layout: Layout, pieces: readonly Piece[], change: Change): Tally {
  const { name, stored } = change;
  const moves = pieces.map(({ value, contrasts, factors }) => {
    const own = [...factors, ...contrasts.map(({ factor }) => factor)];
    return inputsIn(fit.plan, value, ...own.map((k) => layout.factors[k].source.expression)).includes(name);
  });
  const moved = pieces
    .filter((_, k) => moves[k])
    .flatMap((piece) => {
      const value = stored === undefined ? derivative(spelledOut(fit.plan, piece.value), name) : piece.value;
      return value ? [{ ...piece, value }] : [];
    });
  return { ...change, moves, moved, value: 0, sums: new Float64Array(layout.basisSize + 1) };
}

/** One block of rows as they are, under a link. */
interface Curved {
  link: Link;
  curve: NonNullable<Link['curve']>;
  coefficients: Float64Array;
  pieces: PieceValues[];
  z: Float64Array;
  slopes: Float64Array;
  bends: Float64Array;
}

/** Σ μ′ż, whose gradient is Σ (μ″ż x + μ′ẋ). */
function addSlope(tally: Tally, moved: PieceValues[], { coefficients, pieces, slopes, bends }: Curved): void {
  const rates = new Float64Array(slopes.length);
  addAlongRows(rates, moved, coefficients);
  let total = 0;
  for (let i = 0; i < rates.length; i++) {
    total += slopes[i] * rates[i];
    rates[i] *= bends[i];
  }
  tally.value += total;
  addDownColumns(tally.sums, pieces, rates);
  addDownColumns(tally.sums, moved, slopes);
}

/** Σ μ, whose gradient is Σ μ′x, both on the changed rows. */
function addLevel(
  tally: Tally,
  moved: PieceValues[],
  { link, curve, coefficients, pieces, z }: Curved,
): void {
  const changed = z.slice();
  const replaced = pieces.filter((_, k) => tally.moves[k]);
  addAlongRows(changed, replaced, coefficients, -1);
  addAlongRows(changed, moved, coefficients);
  let total = 0;
  for (let i = 0; i < changed.length; i++) {
    total += link.inverse(changed[i]);
    changed[i] = curve.slope(changed[i]);
  }
  tally.value += total;
  addDownColumns(tally.sums, [...pieces.filter((_, k) => !tally.moves[k]), ...moved], changed);
}

/**
 * Each change as a combination of the coefficients, in one pass. Without a curve it leaves out the terms that do not
 * move, so only differences between the values of one column mean anything.
 */
export function meanChanges(fit: Fit, changes: readonly Change[]): Float64Array[] {
  const { plan, link, rows } = fit;
  const { curve } = link;
  const layout = layoutOf(fit.encoding, []);
  const all = piecesOf(fit, layout);
  const tallies = changes.map((change) => openTally(fit, layout, all, change));
  const { kept: columns, values: weights } = fit.coefficients;
  const coefficients = Float64Array.from([...toBasis({ kind: 'linear', columns, weights }, layout).hi, 1]);
  const fitted = curve && fit.linear(fit).fitted;
  const curvedOn = (table: Table, from: number): Curved | undefined => {
    const z = fitted?.subarray(from, from + table.rowCount);
    if (!curve || !z) return undefined;
    const pieces = readPieces(layout, all, table);
    return { link, curve, coefficients, pieces, z, slopes: z.map(curve.slope), bends: z.map(curve.bend) };
  };
  forEachBlock(
    rows,
    (block, from) => {
      const table = keepRows(plan.lineage, block);
      const curved = curvedOn(table, from);
      const ones = new Float64Array(block.length).fill(1);
      for (const tally of tallies) {
        checkpoint({ label: 'Averaging over the rows', fraction: from / rows.length });
        const { name, stored } = tally;
        const changed = stored === undefined ? table : withConstant(fit, table, name, stored);
        const moved = readPieces(layout, tally.moved, changed);
        if (!curved) addDownColumns(tally.sums, moved, ones);
        else if (stored === undefined) addSlope(tally, moved, curved);
        else addLevel(tally, moved, curved);
      }
    },
    BLOCK_ROWS,
  );
  const cells = [...layout.columns.slice(0, -1), [{ index: layout.basisSize, sign: 1 }]];
  return tallies.map(({ value, sums }) => {
    const gradient = Float64Array.from(
      cells,
      (own) => own.reduce((total, { index, sign }) => total + sign * sums[index], 0) / rows.length,
    );
    return curve ? tangent(fit, value / rows.length, gradient) : gradient;
  });
}
