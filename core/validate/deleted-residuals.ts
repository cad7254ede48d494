import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { observedValues } from '../model/observed';
import { deletedPredictions } from '../model/own-predictions';
import { allRows, filterRows } from '../table/rows';

/** y − ŷ₍ᵢ₎, on y's own scale. */
export function deletedResiduals(fit: Fit, method: BackTransform): Float64Array {
  const leftOut = deletedPredictions(fit, method);
  return observedValues(fit).map((y, i) => y - leftOut[i]);
}

/** Every place if they are few, and otherwise those of the largest errors, largest first. */
export function largestPlaces(errors: Float64Array, most: number): number[] {
  const every = allRows(errors.length);
  if (errors.length <= most) return Array.from(every);
  const sizes = new Float64Array(errors.length);
  for (let i = 0; i < sizes.length; i++) sizes[i] = Math.abs(errors[i]) || 0;
  // The cut of a sample is never above the true cut, so few rows need sorting.
  const cut =
    sizes
      .slice(0, 50 * most)
      .sort()
      .at(-most) ?? 0;
  return Array.from(filterRows(every, (i) => sizes[i] >= cut))
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, most);
}
