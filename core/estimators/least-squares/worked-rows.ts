import { methodFor } from '../../model/back-transform';
import type { BackTransform } from '../../model/method';
import { observedValues, weightsOf } from '../../model/observed';
import { predictedValues } from '../../model/own-predictions';
import { indices, mean } from '../../numeric/sums';
import type { LeastSquaresFit } from './fit';
import { fittedValues, leverages } from './per-row';
import { residualVariance } from './statistics';

interface WorkedRow {
  y: number;
  /** Fitted, on the model's scale. */
  m: number;
  /** The standard deviation that the back-transformation uses. */
  spread: number;
  predicted: number;
  /** (y − ŷ)² and (y − ȳ)². */
  squared: number;
  baseline: number;
}

/** What each of the first `count` rows adds to the comparable R². */
export function workedRows(fit: LeastSquaresFit, asked: BackTransform, count: number): WorkedRow[] {
  const y = observedValues(fit);
  const predicted = predictedValues(fit, asked);
  const fitted = fittedValues(fit);
  const centre = mean(y);
  const weights = weightsOf(fit.plan, fit);
  const h = methodFor(fit, asked) === 'forecast' ? leverages(fit) : undefined;
  return indices(count).map((i) => ({
    y: y[i],
    m: fitted[i],
    spread: Math.sqrt((residualVariance(fit) * (1 + (h?.[i] ?? 0))) / (weights?.[i] ?? 1)),
    predicted: predicted[i],
    squared: (y[i] - predicted[i]) ** 2,
    baseline: (y[i] - centre) ** 2,
  }));
}
