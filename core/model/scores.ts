import { sum } from '../numeric/sums';
import { remember } from '../runtime/remember';
import type { Fit } from './fit';
import { type Criteria, criteriaOnY } from './likelihood';
import type { BackTransform } from './method';
import {
  type Errors,
  errorsOf,
  overAllRows,
  type PredictionBlocks,
  R_SQUARED,
  totalSquared,
} from './metrics';
import { observedMean, observedValues, trialCounts } from './observed';
import { type Outcomes, outcomesOf } from './outcomes';
import { deletedBlocks, predictedBlocks, predictedValues } from './own-predictions';

/** Its AIC and BIC are on y's own scale. */
interface Comparable extends Criteria {
  errors: Errors;
  r2: number;
}

interface Jackknife {
  errors: Errors;
  press: number;
  r2: number;
  /** Against the mean of the other rows. */
  p2: number;
}

const ownErrors = (fit: Fit, predicted: PredictionBlocks): Errors =>
  errorsOf(observedValues(fit), predicted, fit.rows, observedMean(fit), trialCounts(fit));

/** How well a fit describes its own rows, on y's own scale. */
export function comparable(fit: Fit, method: BackTransform): Comparable {
  return remember(comparable, [fit, method], () => {
    const errors = ownErrors(fit, predictedBlocks(fit, method));
    return { errors, r2: overAllRows(R_SQUARED, errors), ...criteriaOnY(fit) };
  });
}

/** Σwᵢ(yᵢ − ȳ₍ᵢ₎)², where yᵢ − ȳ₍ᵢ₎ = (yᵢ − ȳ) W/(W − wᵢ). */
function leftOutBaseline(fit: Fit, { baseline }: Errors): number {
  const trials = trialCounts(fit);
  const total = trials ? sum(trials) : fit.rows.length;
  if (!trials) return baseline * (total / (total - 1)) ** 2;
  const centre = observedMean(fit);
  return sum(
    observedValues(fit).map((y, i) => trials[i] * (((y - centre) * total) / (total - trials[i])) ** 2),
  );
}

export function jackknife(fit: Fit, method: BackTransform): Jackknife {
  return remember(jackknife, [fit, method], () => {
    const errors = ownErrors(fit, deletedBlocks(fit, method));
    const press = totalSquared(errors);
    return {
      errors,
      press,
      r2: overAllRows(R_SQUARED, errors),
      p2: 1 - press / leftOutBaseline(fit, errors),
    };
  });
}

/** A yes/no response's rows, by what the fit predicts for them. */
export const ownOutcomes = (fit: Fit, method: BackTransform): Outcomes =>
  remember(ownOutcomes, [fit, method], () =>
    outcomesOf(fit, [{ observed: observedValues(fit), predicted: predictedValues(fit, method) }]),
  );
