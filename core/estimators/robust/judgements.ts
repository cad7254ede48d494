import { layoutFor } from '../../design/design-rows';
import { columnOf } from '../../formula/edit/variable';
import { perRow } from '../../infer/checks/diagnostics';
import { graded, type Graded } from '../../infer/checks/grade';
import { explainedByExtras, likelySquares, powersOf } from '../../infer/checks/squares';
import { type Trend, trend } from '../../infer/checks/trend';
import { momentsOf } from '../../linear/moments';
import { covarianceFor } from '../../model/fit';
import { weightsOf } from '../../model/observed';
import { fUpperTail } from '../../numeric/distributions';
import { sumOfSquares } from '../../numeric/sums';
import { evaluate } from '../../table/evaluate';
import type { RobustFit } from './fit';
import { clippedResiduals, fittedValues } from './per-row';

// The tests are on the clipped residuals, so that a few outliers can neither cause nor hide a finding.

const LEAST_SHARE = 0.01;

interface Curvature extends Graded {
  /** Of the clipped residuals' sum of squares. */
  share: number;
  /** Absent where it is the fitted values' square that helps most. */
  square?: Record<'column' | 'label', string>;
}

/** The F test of the one square that would help most, a predictor's or the fitted values'. Its p is multiplied by the number tried. */
export function judgeCurvature(fit: RobustFit): Curvature {
  const clipped = clippedResiduals(fit);
  const weights = weightsOf(fit.plan, fit);
  const response = weights ? perRow(clipped.length, (i) => clipped[i] / Math.sqrt(weights[i])) : clipped;
  const { best, screened } = likelySquares(fit, clipped);
  const candidates = best.map(({ values }) => evaluate(values[0], fit.table, fit.rows));
  const triesFitted = screened !== 1 || fit.size > 2;
  if (triesFitted) candidates.push(fittedValues(fit));
  const layout = layoutFor(fit.encoding, [response, ...candidates.map((x) => powersOf(fit, x, 2))], fit);
  const moments = momentsOf(layout, fit, fit.start.moments.exact, weights);
  const total = sumOfSquares(clipped, 0);
  const shares = candidates.map((_, k) => explainedByExtras(fit, moments, [k]).explained / total);
  const share = Math.max(...shares);
  const df = covarianceFor(fit).df - 1;
  const p = share > 0 && df > 0 ? fUpperTail((df * share) / Math.max(0, 1 - share), 1, df) : NaN;
  const variable = best.at(shares.indexOf(share));
  return {
    ...graded(Math.min(1, p * (screened + Number(triesFitted))), share >= LEAST_SHARE),
    share,
    square: variable && { column: columnOf(variable.expression) ?? '', label: variable.label },
  };
}

/** Koenker's form of Breusch and Pagan's test, against the fitted values. */
export const judgeSpread = (fit: RobustFit): Trend =>
  trend(
    fittedValues(fit),
    clippedResiduals(fit).map((psi) => psi * psi),
    LEAST_SHARE,
  );
