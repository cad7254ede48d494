import { designColumns } from '../../../design/design-rows';
import { type DesignColumn, type Encoding, learnEncoding } from '../../../design/encoding';
import { type Layout, layoutOf } from '../../../design/layout';
import type { Distortion } from '../../../design/learn';
import { constantResponse } from '../../../design/outcome';
import type { Plan } from '../../../design/plan';
import { literal } from '../../../formula/expression';
import { variableLabel } from '../../../formula/label';
import type { Coefficients } from '../../../linear/coefficients';
import { type Moments, momentsFrom, momentsOf } from '../../../linear/moments';
import { isSmall } from '../../../linear/parts';
import { checkSquares, coefficientsOf, responseColumn, solveAll, type System } from '../../../linear/system';
import { absorbedColumns, sharedGroups } from '../../../model/groups';
import { weightsOf } from '../../../model/observed';
import { targetOf } from '../../../model/solving';
import { InputError } from '../../../notice/notice';
import { counted } from '../../../notice/phrases';
import type { GroupCodes } from '../../../resample/groups';
import { remember } from '../../../runtime/remember';
import { sharedFloats } from '../../../runtime/shared';
import type { Data } from '../../../table/data';
import { evaluate } from '../../../table/evaluate';
import type { RowSet } from '../../../table/rows';
import { columnNamed } from '../../../table/table';
import { type Pairs, pairsOf } from './pairs';
import { absorbedRank } from './rank';
import { type Effects, sweep, type Swept, sweptMoments } from './sweep';

// By Frisch, Waugh and Lovell, the slopes and residuals are those of the columns with the factors swept out.
// Each column's mean is kept as its shift, so the intercept stands for the factors' average effect.

export interface Absorption {
  /** In the formula's order. */
  factors: (GroupCodes & { name: string })[];
  pairs: Pairs;
}

export interface Absorbed extends Absorption {
  /** The coefficients that they spend beside the intercept. */
  df: number;
  /** Of each design column after the intercept, and then of the response. */
  effects: Effects[];
  /** What the factors explain of the response alone. */
  squares: number;
  /** For rows in the average group, with their columns as they are. */
  coefficients: Coefficients;
}

/** Design columns other than the table's own are held whole, at 8 bytes a value. */
const MOST_SWEPT_VALUES = 2.5e8;

function absorptionOf(plan: Plan, data: Data, weights?: Float64Array): Absorption {
  const columns = absorbedColumns({ plan }).map((name) => columnNamed(data.table, name));
  const weighting = plan.spec.weights === undefined ? undefined : columnNamed(data.table, plan.spec.weights);
  return remember(absorptionOf, [data.rows, weighting, ...columns], () => {
    const factors = columns.map((column) => {
      const { count, codes, sizes } = sharedGroups(column, data.rows);
      return { count, codes, sizes, name: column.name };
    });
    return { factors, pairs: pairsOf(factors, weights) };
  });
}

/** A design column written out. One that is a single number may be the table's own array. */
function columnValues(encoding: Encoding, column: DesignColumn, data: Data): Float64Array {
  const [variable, ...others] = encoding.terms[column.term].variables.map((own) => encoding.variables[own]);
  if (variable.kind === 'numeric' && !others.length)
    return evaluate(variable.values[column.parts[0]], data.table, data.rows);
  return designColumns({ ...encoding, columns: [column] }, data, sharedFloats)[0];
}

/** The moments of a swept system's columns and of `extras`, which are swept likewise. */
export function momentsWithin(
  system: System,
  { pairs }: Absorption,
  extras: readonly Float64Array[],
): Moments {
  const momentsIn = (layout: Layout): Moments =>
    momentsOf(layout, system, system.moments.exact, pairs.weights);
  return sweptMoments(sweep(pairs, extras, system.layout), momentsIn).moments;
}

function averageCoefficients(system: System, effects: readonly Effects[]): Coefficients {
  const own = coefficientsOf(system);
  const plain = layoutOf(system.encoding, [literal(0)], true);
  const isAliased = (column: number): boolean => own.aliased.some((alias) => alias.column === column);
  return {
    ...own,
    layout: { ...plain, dense: plain.dense.map((slot, j) => ({ ...slot, shift: own.shifts[j] })) },
    // Rounding in a column that the factors absorb is relative to its size before they did.
    magnitudes: own.magnitudes.map((size, j) => (isAliased(j) ? effects[j - 1].squares : size)),
  };
}

/** The factors' effects are good to 13 digits, so this leaves 11. */
const MOST_MAGNIFICATION = 100;

/** Undefined unless the subtraction and collinearity together cost few digits. */
function bySubtraction(
  { layout, difference }: Swept,
  rowCount: number,
  solvedFrom: (layout: Layout, within: Moments) => System,
): System | undefined {
  if (!difference || !(difference.magnification < MOST_MAGNIFICATION)) return undefined;
  const { products, magnification } = difference;
  const sums = { hi: products, lo: new Float64Array(products.length) };
  const system = solvedFrom(layout, momentsFrom(sums, layout, rowCount, false));
  const { inflation, sse, aliased } = system.solution;
  const loss = Math.max(inflation, system.moments.magnitudes[responseColumn(system)] / sse);
  return !aliased.length && magnification * loss < MOST_MAGNIFICATION ? system : undefined;
}

/** Regresses the response on the design within the plan's absorbed factors. */
export function solveWithin(plan: Plan, rows: RowSet, distort?: Distortion): System & { absorbed: Absorbed } {
  const data = { table: plan.table, rows };
  const encoding = learnEncoding(plan, rows, distort);
  const response = responseColumn({ encoding });
  if (response * data.rows.length > MOST_SWEPT_VALUES)
    throw new InputError(
      `${counted(response - 1, 'column')} on ${counted(data.rows.length, 'row')} are too many beside absorbed factors. Absorb the largest of the other factors too.`,
    );
  const weights = weightsOf(plan, data);
  const absorption = absorptionOf(plan, data, weights);
  const swept = sweep(absorption.pairs, [
    ...encoding.columns.slice(1).map((column) => columnValues(encoding, column, data)),
    evaluate(targetOf(plan, encoding), data.table, rows),
  ]);
  const { effects } = swept;
  if (
    effects[response - 1].squares <= effects[response - 1].floor &&
    Number.isFinite(effects[response - 1].floor)
  )
    throw constantResponse(plan);
  const solvedFrom = (layout: Layout, within: Moments): System => {
    const moments = {
      ...within,
      shifts: [0, ...effects.map(({ mean }) => mean), 0],
      floors: [0, ...effects.map(({ floor }) => floor), 0],
    };
    checkSquares(moments, [
      ...encoding.columns.map(({ label }) => label),
      variableLabel(plan.formula.response),
    ]);
    return { ...data, encoding, layout, moments, solution: solveAll(moments, encoding) };
  };
  const solved = (exact: boolean): System => {
    const { layout, moments } = sweptMoments(swept, (own) => momentsOf(own, data, exact, weights));
    return solvedFrom(layout, moments);
  };
  const first = isSmall(swept.layout, rows.length)
    ? solved(true)
    : (bySubtraction(swept, rows.length, solvedFrom) ?? solved(false));
  const system = first.solution.needsExact ? solved(true) : first;
  const df = remember(absorbedRank, [absorption.pairs], () => absorbedRank(absorption.pairs)) - 1;
  const squares = Math.max(0, effects[response - 1].squares - system.moments.magnitudes[response]);
  return {
    ...system,
    absorbed: { ...absorption, df, effects, squares, coefficients: averageCoefficients(system, effects) },
  };
}
