import { designColumns } from '../../../design/design-rows';
import { givenLayout } from '../../../design/layout';
import { type LinearValues, linearValues } from '../../../linear/along-rows';
import type { System } from '../../../linear/system';
import type { Fit } from '../../../model/fit';
import { fittedGroups } from '../../../model/groups';
import { linearPredictor } from '../../../model/linear-predictor';
import { offsetsOf } from '../../../model/observed';
import type { WideArray } from '../../../numeric/double-double';
import { seededRandom } from '../../../numeric/random';
import { remember } from '../../../runtime/remember';
import { sharedFloats } from '../../../runtime/shared';
import type { Data } from '../../../table/data';
import { findColumn } from '../../../table/table';
import { LEAST_DIFFERENCE, probe } from './rank';
import { groupSpreads } from './spread';
import { type Effects, subtractEffects } from './sweep';
import type { Absorbed } from './within';

function sweepBy(
  values: Float64Array,
  { mean, byFactor }: Effects,
  codes: readonly Int32Array[],
): Float64Array {
  for (let i = 0; i < values.length; i++) values[i] -= mean;
  byFactor().forEach((effects, k) => subtractEffects(values, codes[k], effects));
  return values;
}

/**
 * z for rows that name their groups. NaN for an unseen level, and for levels that no fitting rows link.
 * Rows without the groups' columns, as in a grid of settings, are in the average group.
 */
export function linearWithin(
  fit: Fit & System,
  absorbed: Absorbed,
  data: Data,
  matrix?: WideArray,
): LinearValues {
  const { factors, pairs, effects } = absorbed;
  if (!factors.some(({ name }) => findColumn(data.table, name))) return linearPredictor(fit, data, matrix);
  const all = factors.map(({ name }) => fittedGroups(fit, name, data));
  const codes = pairs.factors.map((used) => all[factors.findIndex((factor) => factor === used)]);
  const blank = (): Float64Array => new Float64Array(data.rows.length);
  const columns = designColumns(fit.encoding, data, sharedFloats)
    .slice(1)
    .map((values, j) => sweepBy(values, effects[j], codes));
  const layout = givenLayout([...columns, sharedFloats(data.rows.length)]);
  const { fitted, spread } = linearValues({ ...fit.coefficients, layout, offset: 0 }, data, matrix);
  const swept = sweepBy(blank(), effects[columns.length], codes);
  const offsets = offsetsOf(fit.plan, data) ?? blank();
  const { drawn, found } = remember(linearWithin, [pairs], () => probe(pairs, factors, seededRandom(1)));
  const unsettled = sweepBy(
    sweepBy(blank(), { ...found, mean: 0, byFactor: () => drawn }, all),
    found,
    codes,
  );
  for (let i = 0; i < fitted.length; i++)
    fitted[i] = Math.abs(unsettled[i]) <= LEAST_DIFFERENCE ? fitted[i] - swept[i] + offsets[i] : NaN;
  // Only the ordinary covariance says how uncertain a group's own effect is.
  if (matrix === fit.solution.inverse) groupSpreads(pairs, codes).forEach((more, i) => (spread[i] += more));
  else spread.fill(NaN);
  return { fitted, spread };
}
