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
import { observedMean, observedValues } from './observed';
import { deletedBlocks, predictedBlocks } from './own-predictions';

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
  errorsOf(observedValues(fit), predicted, fit.rows, observedMean(fit));

/** How well a fit describes its own rows, on y's own scale. */
export function comparable(fit: Fit, method: BackTransform): Comparable {
  return remember(comparable, [fit, method], () => {
    const errors = ownErrors(fit, predictedBlocks(fit, method));
    return { errors, r2: overAllRows(R_SQUARED, errors), ...criteriaOnY(fit) };
  });
}

export function jackknife(fit: Fit, method: BackTransform): Jackknife {
  return remember(jackknife, [fit, method], () => {
    const errors = ownErrors(fit, deletedBlocks(fit, method));
    const press = totalSquared(errors);
    // yᵢ − ȳ₍ᵢ₎ = (yᵢ − ȳ) n/(n − 1).
    const n = fit.rows.length;
    return {
      errors,
      press,
      r2: overAllRows(R_SQUARED, errors),
      p2: 1 - press / (errors.baseline * (n / (n - 1)) ** 2),
    };
  });
}
