import { type Diagnostics, perRow } from '../../../infer/checks/diagnostics';
import { cooksFrom } from '../../../infer/checks/unusual-rows';
import { weightsOf } from '../../../model/observed';
import { store, Wide, wideArray } from '../../../numeric/double-double';
import { fiveNumbers } from '../../../numeric/quantiles';
import { packedIndex } from '../../../numeric/symmetric';
import { remember } from '../../../runtime/remember';
import { subtractRows } from '../../../table/rows';
import type { LeastSquaresFit } from '../fit';
import { fittedValues, formsOnOwnRows, leverages, residuals } from '../per-row';
import { solvePlan, solveWithout } from '../solving';
import { residualDf, residualVariance } from '../statistics';

// One value per row of the fit, on the model's scale. NaN where a row has leverage 1.

/** √w·e, which has the same variance on every row if the weights are right. */
export function weightedResiduals(fit: LeastSquaresFit): Float64Array {
  if (fit.plan.spec.weights === undefined) return residuals(fit);
  return remember(weightedResiduals, [fit], () => {
    const [e, weights] = [residuals(fit), weightsOf(fit.plan, fit) as Float64Array];
    return perRow(e.length, (i) => e[i] * Math.sqrt(weights[i]));
  });
}

/** r = √w·e / (s√(1 − h)), R's `rstandard`. */
export const standardizedResiduals = (fit: LeastSquaresFit): Float64Array =>
  remember(standardizedResiduals, [fit], () => {
    const [h, e, variance] = [leverages(fit), weightedResiduals(fit), residualVariance(fit)];
    return perRow(h.length, (i) => (h[i] < 1 ? e[i] / Math.sqrt(variance * (1 - h[i])) : NaN));
  });

function solveWithoutRow(fit: LeastSquaresFit, i: number): Pick<LeastSquaresFit, 'solution'> {
  const row = fit.rows.subarray(i, i + 1);
  return fit.absorbed ? solvePlan(fit.plan, subtractRows(fit.rows, row)) : solveWithout(fit, row);
}

/** With s from the fit without the row, R's `rstudent`. Infinite if all the other rows fit exactly. */
export const studentizedResiduals = (fit: LeastSquaresFit): Float64Array =>
  remember(studentizedResiduals, [fit], () => {
    const r = standardizedResiduals(fit);
    const df = residualDf(fit) > 1 ? residualDf(fit) : NaN;
    return perRow(r.length, (i) => {
      const rest = df - r[i] * r[i];
      // A row that holds nearly all the error leaves no digits in that difference, so it is really taken out.
      const without = rest < 1e-6 * df && solveWithoutRow(fit, i);
      return r[i] * Math.sqrt((df - 1) / (without ? without.solution.sse / residualVariance(fit) : rest));
    });
  });

export const cooksDistances = (fit: LeastSquaresFit): Float64Array =>
  remember(cooksDistances, [fit], () => cooksFrom(leverages(fit), standardizedResiduals(fit), fit.size));

export const diagnosticsOf = (fit: LeastSquaresFit): Diagnostics => ({
  fit,
  fitted: () => fittedValues(fit),
  residuals: () => weightedResiduals(fit),
  standardized: () => standardizedResiduals(fit),
  studentized: () => studentizedResiduals(fit),
  leverages: () => leverages(fit),
  cooks: () => cooksDistances(fit),
});

type Observation = Record<'fitted' | 'residual' | 'leverage' | 'studentized' | 'cooks' | 'deleted', number>;

/** Of the rows at `places` in the fit. The deleted residual is e/(1 − h). */
export function observationsAt(fit: LeastSquaresFit, places: readonly number[]): Observation[] {
  const h = leverages(fit);
  const e = residuals(fit);
  const fitted = fittedValues(fit);
  const studentized = studentizedResiduals(fit);
  const cooks = cooksDistances(fit);
  return places.map((i) => ({
    fitted: fitted[i],
    residual: h[i] < 1 ? e[i] : 0,
    leverage: h[i],
    studentized: studentized[i],
    cooks: cooks[i],
    deleted: h[i] < 1 ? e[i] / (1 - h[i]) : NaN,
  }));
}

interface AddedVariable {
  /** What the other columns leave of this one, and of the response. */
  x: Float64Array;
  y: Float64Array;
  /** The column's coefficient. */
  slope: number;
}

/** For estimable design columns. With V = (X′WX)⁻¹, what the others leave of column j is XVⱼ/Vⱼⱼ, so nothing is refitted. */
export function addedVariables(fit: LeastSquaresFit, columns: readonly number[]): AddedVariable[] {
  const { kept, inverse, coefficients } = fit.solution;
  const places = columns.map((column) => kept.indexOf(column));
  const value = new Wide();
  const forms = places.map((j) => {
    const [weights, own] = [wideArray(kept.length), packedIndex(j, j)];
    kept.forEach((_, k) => {
      const at = packedIndex(j, k);
      store(weights, k, value.set(inverse.hi[at], inverse.lo[at]).divide(inverse.hi[own], inverse.lo[own]));
    });
    return { kind: 'linear' as const, columns: kept, weights };
  });
  const e = residuals(fit);
  return formsOnOwnRows(fit, forms).map((x, k) => {
    const slope = coefficients.hi[places[k]];
    return { x, y: perRow(x.length, (i) => e[i] + slope * x[i]), slope };
  });
}

export function residualQuartiles(
  fit: LeastSquaresFit,
): Record<'min' | 'q1' | 'median' | 'q3' | 'max', number> {
  const [min, q1, median, q3, max] = fiveNumbers(weightedResiduals(fit)).map((value) =>
    // The last digits of a residual are rounding.
    Math.abs(value) < 1e-13 * Math.sqrt(fit.solution.sse) ? 0 : value,
  );
  return { min, q1, median, q3, max };
}
