import type { Plan } from '../design/plan';
import { type LinearValues, linearValues } from '../linear/along-rows';
import type { Coefficients } from '../linear/coefficients';
import type { WideArray } from '../numeric/double-double';
import type { Data } from '../table/data';
import { offsetsOf } from './observed';

/** x′b plus the formula's offset: `Fit.linear` wherever the coefficients are all that was learned. */
export function linearPredictor(
  { plan, coefficients }: { plan: Plan; coefficients: Coefficients },
  data: Data,
  matrix?: WideArray,
): LinearValues {
  const values = linearValues(coefficients, data, matrix);
  const offsets = offsetsOf(plan, data) ?? [];
  for (let i = 0; i < offsets.length; i++) values.fitted[i] += offsets[i];
  return values;
}
