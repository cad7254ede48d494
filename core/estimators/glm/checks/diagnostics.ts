import { learnEncoding } from '../../../design/encoding';
import { literal } from '../../../formula/expression';
import { effectCodedChoices, type Systems } from '../../../infer/checks/collinearity';
import { type Diagnostics, perRow } from '../../../infer/checks/diagnostics';
import { solveRows } from '../../../linear/system';
import { finiteOrNaN, sumOfSquares } from '../../../numeric/sums';
import { remember } from '../../../runtime/remember';
import type { GlmFit } from '../fit';
import {
  cooksDistances,
  devianceResiduals,
  leverages,
  linearPredictors,
  pearsonResiduals,
  workingWeights,
} from '../per-row';
import { quantileResiduals } from '../quantile-residuals';
import { dispersion, estimatesDispersion, residualDf } from '../statistics';

// One value per row of the fit. NaN where a row has leverage 1.

/** Pearson's residual over √(φ(1 − h)), from which Cook's distance follows as in least squares. */
const standardizedResiduals = (fit: GlmFit): Float64Array =>
  remember(standardizedResiduals, [fit], () => {
    const h = leverages(fit);
    const pearson = pearsonResiduals(fit);
    const scale = dispersion(fit);
    return perRow(h.length, (i) => (h[i] < 1 ? pearson[i] / Math.sqrt(scale * (1 - h[i])) : NaN));
  });

/** Williams's ±√(d² + hr²/(1 − h)), R's `rstudent`. Gamma's is over the root mean deviance of the other rows. */
export const studentizedResiduals = (fit: GlmFit): Float64Array =>
  remember(studentizedResiduals, [fit], () => {
    const h = leverages(fit);
    const pearson = pearsonResiduals(fit);
    const d = devianceResiduals(fit);
    const total = sumOfSquares(d, 0);
    const df = residualDf(fit) > 1 ? residualDf(fit) - 1 : NaN;
    const isScaled = estimatesDispersion(fit);
    return perRow(h.length, (i) => {
      if (h[i] >= 1) return NaN;
      const scale = isScaled ? Math.max(0, total - d[i] ** 2 / (1 - h[i])) / df : 1;
      return Math.sign(d[i]) * Math.sqrt((d[i] ** 2 + (h[i] * pearson[i] ** 2) / (1 - h[i])) / scale);
    });
  });

/** η, with NaN on a separated row. */
export const finitePredictors = (fit: GlmFit): Float64Array =>
  remember(finitePredictors, [fit], () => linearPredictors(fit).map(finiteOrNaN));

/** A separated row has none: it would be a random draw and no more. */
export const shownResiduals = (fit: GlmFit): Float64Array =>
  remember(shownResiduals, [fit], () => {
    const eta = linearPredictors(fit);
    return quantileResiduals(fit).map((residual, i) => (Number.isFinite(eta[i]) ? residual : NaN));
  });

export const diagnosticsOf = (fit: GlmFit): Diagnostics => ({
  fit,
  fitted: () => finitePredictors(fit),
  residuals: () => shownResiduals(fit),
  standardized: () => standardizedResiduals(fit),
  studentized: () => studentizedResiduals(fit),
  leverages: () => leverages(fit),
  cooks: () => cooksDistances(fit),
});

/** As if the dispersion were `ratio` times the model's. */
export function withDispersion(diagnostics: Diagnostics, ratio: number): Diagnostics {
  const over = (values: Float64Array, divisor: number): (() => Float64Array) => {
    const scaled = values.map((value) => value / divisor);
    return () => scaled;
  };
  return {
    ...diagnostics,
    standardized: over(diagnostics.standardized(), Math.sqrt(ratio)),
    studentized: over(diagnostics.studentized(), Math.sqrt(ratio)),
    cooks: over(diagnostics.cooks(), ratio),
  };
}

/** Under the working weights, which recoding the factors leaves as they are. */
export const systemsOf = (fit: GlmFit): Systems => ({
  own: { ...fit.problem, ...fit.expected },
  effectCoded: () =>
    remember(systemsOf, [fit], () => {
      const { plan, rows, table } = fit;
      const spec = { ...plan.spec, factors: effectCodedChoices(fit.encoding) };
      const encoding = learnEncoding({ ...plan, spec }, rows);
      return solveRows(encoding, { table, rows }, literal(0), workingWeights(fit), () => undefined);
    }),
});
