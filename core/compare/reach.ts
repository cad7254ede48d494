import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { observedValues } from '../model/observed';
import { predictedValues } from '../model/own-predictions';
import { remember } from '../runtime/remember';
import { extentOf } from '../table/table';

/** The least and the greatest of a fit's observed values, and of its predicted ones. */
export const reachOf = (fit: Fit, method: BackTransform): number[] =>
  remember(reachOf, [fit, method], () =>
    [observedValues(fit), predictedValues(fit, method)]
      .map((values) => extentOf(values))
      .flatMap(({ min, max }) => [min, max])
      .filter(Number.isFinite),
  );
