import type { Plan } from '../../design/plan';
import type { ModelSpec } from '../../design/spec';
import { coefficientsOf, type System } from '../../linear/system';
import { linkOf } from '../../model/back-transform';
import type { Fit } from '../../model/fit';
import { linearPredictor } from '../../model/linear-predictor';
import type { Data } from '../../table/data';
import { type RowSet, subtractRows } from '../../table/rows';
import { linearWithin } from './absorbed/linear';
import { absorbedEffects } from './absorbed/parts';
import type { Absorbed } from './absorbed/within';
import { covarianceOf } from './covariance';
import { leaveOneOut } from './deleted';
import type { LeastSquaresFit } from './fit';
import { leaveFoldsOut } from './folds';
import { normalLikelihood } from './likelihood';
import { predictionBlocks } from './own-rows';
import { hasLeverages } from './per-row';
import { errorVariances, predictRows } from './predict';
import { solvePlan, solveWithout } from './solving';

/** `rows` are not listed until they are asked for. */
function fitOf(
  plan: Plan,
  system: Omit<System, keyof Data> & { absorbed?: Absorbed },
  rows: () => RowSet,
): LeastSquaresFit {
  const { encoding, layout, moments, solution, absorbed } = system;
  const fit: LeastSquaresFit = {
    table: plan.table,
    get rows() {
      return rows();
    },
    plan,
    encoding,
    layout,
    moments,
    solution,
    absorbed,
    coefficients: absorbed?.coefficients ?? coefficientsOf(system),
    link: linkOf(plan, encoding),
    size: solution.kept.length + (absorbed?.df ?? 0),
    linear: (data, matrix) =>
      absorbed ? linearWithin(fit, absorbed, data, matrix) : linearPredictor(fit, data, matrix),
    linearParts: () => ({ groups: absorbed && absorbedEffects(absorbed) }),
    predict: (data, method) => predictRows(fit, data, method),
    refit: (others) => fitRows(plan, others),
    covariance: (errors) => covarianceOf(fit, errors),
    likelihood: () => normalLikelihood(plan, fit.rows)({ rank: fit.size, sse: solution.sse }),
    errorVariances: (data) => errorVariances(fit, data),
    predictOwnRows: (method) => predictionBlocks(fit, method, false),
    leaveOneOut: (method) => leaveOneOut(fit, method),
    leaveFoldsOut: (folds, method) =>
      leaveFoldsOut(fit, folds, method, (removed, known) =>
        fitOf(plan, solveWithout(fit, removed, known), () => subtractRows(fit.rows, removed)),
      ),
  };
  // Absorbed effects change with the rows, so a fold cannot be subtracted.
  if (absorbed) delete fit.leaveFoldsOut;
  if (!hasLeverages(fit)) delete fit.leaveOneOut;
  return fit;
}

/** Fits without remembering, for the many short-lived fits of a search or a validation. `rows` must be usable ones. */
export const fitRows = (plan: Plan, rows: RowSet): LeastSquaresFit =>
  fitOf(plan, solvePlan(plan, rows), () => rows);

/** The same terms and rows under other settings. The formula is not read again: `. - id` names a column that the fit lacks. */
export const refit = ({ plan, rows }: Fit, settings: Omit<ModelSpec, 'formula'>): LeastSquaresFit =>
  fitRows({ ...plan, spec: { ...plan.spec, ...settings } }, rows);
