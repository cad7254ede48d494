import type { Plan } from '../../design/plan';
import { backTransformer, linkOf } from '../../model/back-transform';
import type { Covariance } from '../../model/fit';
import { linearPredictor } from '../../model/linear-predictor';
import { solveModel } from '../../model/solving';
import { sumOfSquares } from '../../numeric/sums';
import { remember } from '../../runtime/remember';
import type { RowSet } from '../../table/rows';
import { predictWithoutRow } from './deleted';
import type { RobustFit } from './fit';
import { huberEstimate } from './huber';
import { clippedResiduals, residuals, rowsBelow } from './per-row';

/** As `summary.rlm`: Σψ²/(n − p) × (κ/m)², where m is the share of rows within the limit and κ = 1 + p·var(ψ′)/(nm²). */
function errorVariance(fit: RobustFit): number {
  const n = fit.rows.length;
  const within = 1 - rowsBelow(fit, 1).length / n;
  if (n === fit.size) return NaN;
  if (!fit.scale) return within < 1 ? NaN : 0;
  const kappa = 1 + (fit.size * (1 - within)) / ((n - 1) * within);
  return (sumOfSquares(clippedResiduals(fit), 0) / (n - fit.size)) * (kappa / within) ** 2;
}

const covarianceOf = (fit: RobustFit): Covariance => ({
  matrix: fit.start.solution.inverse,
  scale: remember(errorVariance, [fit], () => errorVariance(fit)),
  df: fit.rows.length - fit.size,
});

/** `rows` must be usable ones. `near` is a fit of the same plan to start from. */
export function fitRows(plan: Plan, rows: RowSet, near?: RobustFit): RobustFit {
  const start = solveModel(plan, rows);
  const fit: RobustFit = {
    table: plan.table,
    rows,
    plan,
    encoding: start.encoding,
    start,
    ...huberEstimate(plan, start, near),
    link: linkOf(plan, start.encoding),
    size: start.solution.kept.length,
    aimsAtTypical: true,
    smears: true,
    linear: (data, matrix) => linearPredictor(fit, data, matrix),
    predict: (data, method) => backTransformer(fit, method, () => residuals(fit))(fit.linear(data).fitted),
    refit: (others) => fitRows(plan, others, fit),
    predictWithoutRow: (place, method) => predictWithoutRow(fit, place, method),
    covariance: () => covarianceOf(fit),
  };
  return fit;
}
