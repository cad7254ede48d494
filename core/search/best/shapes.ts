import { allowsSpline, readSpline, splineOf } from '../../design/bases/spline';
import { factorSource, levelCodes, levelsIn } from '../../design/factor';
import type { Expression } from '../../formula/expression';
import { mean, sum } from '../../numeric/sums';
import { once } from '../../runtime/once';
import type { Data } from '../../table/data';
import { evaluate } from '../../table/evaluate';
import type { Predictor } from './predictors';

/** One way for a predictor to enter, with its columns on the rows searched. */
export interface Shape {
  predictor: Predictor;
  variable: Expression;
  /** 0 for a straight line or a factor, and otherwise the spline's place in `SPLINE_DF`, from 1. */
  bend: number;
  /** The straight Shape that a spline bends. */
  line?: Shape;
  /** None if the rows cannot carry it. */
  columns(): Float64Array[];
}

const SPLINE_DF = [2, 3, 4, 6, 8, 12];
const ROWS_PER_DF = 8;
/** Each level or cell of an interaction needs this many rows for each of its coefficients, and a curve `ROWS_PER_DF`. */
const LEAST_CELL_ROWS = 2;
const MOST_PAIR_COLUMNS = 40;

function indicators(variable: Expression, data: Data): Float64Array[] {
  const source = factorSource(variable, data.table);
  if (!source) return [];
  const levels = levelsIn(source, data);
  const columns = levels.map(() => new Float64Array(data.rows.length));
  levelCodes({ source, levels }, data).forEach((code, i) => (columns[code][i] = 1));
  return columns.slice(1);
}

function splineColumns({ variable, columns }: Shape, df: number, data: Data): Float64Array[] {
  if (!allowsSpline(columns()[0], df)) return [];
  const parts = readSpline(splineOf(variable, df))?.learn(variable, data) ?? [];
  return parts.map((part) => evaluate(part, data.table, data.rows));
}

/** A predictor's Shapes, the usual one first. */
export function shapesOf(predictor: Predictor, data: Data): Shape[] {
  const { plain, log, isSkewed, isFactor } = predictor;
  if (isFactor)
    return [{ predictor, variable: plain, bend: 0, columns: once(() => indicators(plain, data)) }];
  const lines = (log ? (isSkewed ? [log, plain] : [plain, log]) : [plain]).map((variable): Shape => ({
    predictor,
    variable,
    bend: 0,
    columns: once(() => [evaluate(variable, data.table, data.rows)]),
  }));
  const [line] = lines;
  const splines = SPLINE_DF.filter((df) => df * ROWS_PER_DF <= data.rows.length).map((df, k): Shape => ({
    predictor,
    variable: splineOf(line.variable, df),
    bend: k + 1,
    line,
    columns: once(() => splineColumns(line, df, data)),
  }));
  return [...lines, ...splines];
}

/** What of `shape` enters an interaction. Beside a factor it must be the main effect itself, or the coding would change. */
export const partOf = (shape: Shape, other: Shape): Shape =>
  other.predictor.isFactor ? shape : (shape.line ?? shape);

/** The indicator of every level, the first included. A number has one level, which every row is in. */
function cellsOf({ predictor, columns }: Shape): Float64Array[] {
  const own = predictor.isFactor ? columns() : [];
  const first = new Float64Array(columns()[0].length).fill(1);
  for (const column of own) for (let i = 0; i < first.length; i++) first[i] -= column[i];
  return [first, ...own];
}

function times(a: Float64Array, b: Float64Array, aCentre = 0, bCentre = 0): Float64Array {
  const column = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) column[i] = (a[i] - aCentre) * (b[i] - bCentre);
  return column;
}

function pairColumns(a: Shape, b: Shape): Float64Array[] {
  const width = a.columns().length * b.columns().length;
  if (!width || width > MOST_PAIR_COLUMNS || a.predictor.marksGaps || b.predictor.marksGaps) return [];
  if (a.predictor.isFactor || b.predictor.isFactor) {
    const slopes = sum([a, b].map((shape) => (shape.predictor.isFactor ? 0 : shape.columns().length)));
    const others = cellsOf(b);
    const least = slopes > 1 ? ROWS_PER_DF * slopes : LEAST_CELL_ROWS * (1 + slopes);
    if (cellsOf(a).some((cell) => others.some((other) => sum(times(cell, other)) < least))) return [];
  }
  return a
    .columns()
    .flatMap((first) => b.columns().map((second) => times(first, second, mean(first), mean(second))));
}

/** Gives the columns of two Shapes' interaction, or none if it is too wide, rests on too few rows or is with having a gap. */
export function pairMaker(): (a: Shape, b: Shape) => Float64Array[] {
  const made = new Map<Shape, Map<Shape, Float64Array[]>>();
  return (first, second) => {
    const a = partOf(first, second);
    const b = partOf(second, first);
    const own = made.get(a) ?? new Map<Shape, Float64Array[]>();
    const columns = own.get(b) ?? pairColumns(a, b);
    made.set(a, own.set(b, columns));
    return columns;
  };
}
