import { layoutFor } from '../../design/design-rows';
import type { Distortion } from '../../design/learn';
import type { Plan } from '../../design/plan';
import { type Moments, momentsOf, momentsWithout } from '../../linear/moments';
import type { LeftOut } from '../../linear/left-out';
import type { Solution } from '../../linear/solve';
import { solveAll, type System } from '../../linear/system';
import { absorbedColumns } from '../../model/groups';
import { weightsOf } from '../../model/observed';
import { solveModel, targetOf } from '../../model/solving';
import { remember } from '../../runtime/remember';
import type { Data } from '../../table/data';
import type { RowSet } from '../../table/rows';
import { type Absorbed, solveWithin } from './absorbed/within';
import type { LeastSquaresFit } from './fit';

/** `rows` must be usable ones. */
export const solvePlan = (
  plan: Plan,
  rows: RowSet,
  distort?: Distortion,
): System & { absorbed?: Absorbed } =>
  absorbedColumns({ plan }).length ? solveWithin(plan, rows, distort) : solveModel(plan, rows, distort);

const momentsOn = (fit: LeastSquaresFit, rows: RowSet, exact: boolean): Moments =>
  momentsOf(fit.layout, { table: fit.table, rows }, exact, weightsOf(fit.plan, { table: fit.table, rows }));

/**
 * The fit to all its rows but `removed`, by subtracting their cross-products, which the caller may have already.
 * It keeps the Encoding, so it predicts as a real refit would
 * only if `hasFixedSpan(fit)`.
 */
export function solveWithout(
  fit: LeastSquaresFit,
  removed: RowSet,
  { part, solution }: LeftOut = { part: momentsOn(fit, removed, fit.moments.exact) },
): Omit<System, keyof Data> {
  const { encoding, layout } = fit;
  const without = (total: Moments, taken: Moments, solved?: Solution): Omit<System, keyof Data> => {
    const moments = momentsWithout(total, taken);
    return { encoding, layout, moments, solution: solved ?? solveAll(moments, encoding) };
  };
  const rest = without(fit.moments, part, solution);
  if (!rest.solution.needsExact) return rest;
  return without(
    remember(solveWithout, [fit], () => momentsOn(fit, fit.rows, true)),
    momentsOn(fit, removed, true),
  );
}

/**
 * The moments of the design columns, the response and then `extras`, which hold one value per row of the fit.
 * They serve auxiliary regressions, by `regress` or `solve`. The weights are the fit's own unless others are given.
 */
export function momentsWith(
  fit: LeastSquaresFit,
  extras: readonly Float64Array[],
  weights: Float64Array | null = weightsOf(fit.plan, fit) ?? null,
  exact = fit.moments.exact,
): Moments {
  const layout = layoutFor(fit.encoding, [targetOf(fit.plan, fit.encoding), ...extras], fit);
  return momentsOf(layout, fit, exact, weights ?? undefined);
}
